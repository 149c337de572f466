import type {FailureCause, Outcome} from './outcome.ts';
import {bundleKeyOf, type Pack} from './pack.ts';

export type FireStatus = 'queued' | 'firing' | 'cancelled' | Outcome;

export const isLive = (status: FireStatus | undefined): boolean => status === 'queued' || status === 'firing';
export const isFailure = (status: FireStatus | undefined): boolean => status === 'error' || status === 'rate_limited';

/** The latest fire of one step in the current run. */
export type Chip = {
  fireId: string;
  status: FireStatus;
  /** When it entered this status. */
  at: number;
  count?: number;
  accepted?: true;
  cause?: FailureCause;
  httpStatus?: number;
  retryAt?: number;
  batchId?: string;
};

export const TRIAGE_STATES = ['pending', 'canonical', 'context', 'discarded'] as const;
export type TriageState = (typeof TRIAGE_STATES)[number];

/** The likeliest of a pack's pending findings. `value` is cut to what a cell can show. */
export type Suggestion = {itemId: string; value: string; confidence: number; website: string | null};

/** One pack on one record, as the grid shows it. */
export type PackState = {
  runId: string | null;
  /** The website that the run read. When the record's differs, its results are stale. */
  website: string | null;
  finalized: boolean;
  chips: Record<string, Chip>;
  /** Of its findings, whichever run found them. */
  counts: Record<TriageState, number>;
  /** The websites that its accepted values were taken from, each with how many. */
  takenFrom?: Record<string, number>;
  best?: Suggestion | null;
};

export type PackStates = Readonly<Record<string, PackState>>;

export const UNTRIED: PackState = {
  runId: null,
  website: null,
  finalized: false,
  chips: {},
  counts: {pending: 0, canonical: 0, context: 0, discarded: 0},
};

export const cellStatusId = (recordId: string, pack: Pack): string => `${recordId}:${bundleKeyOf(pack)}`;

export type FireStanding = {status: FireStatus; cause?: FailureCause | null};

/** The fire that makes an error of a row. A service that was down does so only if nothing else could look at it. */
export function failureAmong<Fire extends FireStanding>(fires: readonly Fire[]): Fire | undefined {
  const failed = fires.filter(({status}) => isFailure(status));
  const wasLookedAt = fires.some(({status}) => status === 'found' || status === 'not_found');
  return failed.find(({cause}) => cause !== 'outage') ?? (wasLookedAt ? undefined : failed[0]);
}

export const hasErrors = (state: PackState): boolean => failureAmong(Object.values(state.chips)) !== undefined;
