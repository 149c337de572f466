import type {Provisions} from '../../core/accounts/session.ts';
import type {ConnectorAccount} from '../../schema.ts';

/** What decides which connectors a sheet can use. */
export type Setup = {provisions: Provisions; accounts: readonly ConnectorAccount[]; isSample: boolean};
