import type {Provisions} from '../../enrich/fires/readiness.ts';
import type {Identity} from './roles.ts';

/** The reply of GET /api/session. */
export type Session =
  | {signedIn: false; needsOwner: boolean}
  | {signedIn: true; identity: Identity; name: string; email: string; provisions: Provisions};

export const MIN_PASSWORD_LENGTH = 10;
