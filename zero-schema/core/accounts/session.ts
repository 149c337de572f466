import type {Identity} from './roles.ts';

/** The reply of GET /api/session. */
export type Session =
  | {signedIn: false; needsOwner: boolean; wasRemoved?: true}
  | {signedIn: true; identity: Identity; name: string; email: string; provisions: Provisions};

export const MIN_PASSWORD_LENGTH = 10;

/** What the server itself supplies: accounts whose key or address is in its environment, and the sample's services. */
export type Provisions = {keys: string[]; addresses: string[]; sample: string[]};
