import type {ConnectorId} from '../../catalogue.ts';
import type {FailureCause, Outcome} from '../../sheets/targets/outcome.ts';
import type {SetupNeed} from '../fires/readiness.ts';

/** "unusable" is a stored key that was given for another address, or under another encryption key. */
export type KeySource = 'stored' | 'environment' | 'unusable' | null;

export type LastAnswer = {
  status: Outcome;
  cause: FailureCause | null;
  reason: string;
  advice: string | null;
  at: number;
};

/** One connector as a workspace has it. It says where the key is from, and never what it is. */
export type ConnectorReport = {
  id: ConnectorId;
  need: SetupNeed | null;
  address: string;
  /** The address that applies when none is typed in. */
  usualAddress: string;
  keySource: KeySource;
  termsAccepted: boolean;
  /** The service's latest answer to a fire or a test, since its settings last changed. */
  last: LastAnswer | null;
  /** In this calendar month (UTC). */
  fires: number;
  credits: number;
};

export type ConnectorsReport = {contact: string; connectors: ConnectorReport[]};
