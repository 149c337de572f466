export type Outcome = 'found' | 'not_found' | 'error' | 'rate_limited';

/** Why a fire failed, in a form that can be counted: failures with one cause have one remedy. */
export type FailureCause =
  | 'bad-input'
  | 'needs-setup'
  | 'bad-key'
  | 'no-credit'
  | 'over-budget'
  | 'throttled'
  | 'blocked'
  | 'robots'
  | 'refused-address'
  | 'dns'
  | 'connection'
  | 'tls'
  | 'timeout'
  | 'too-large'
  | 'redirect-loop'
  | 'gone'
  | 'bad-query'
  | 'unreadable'
  | 'service-down'
  | 'model-overloaded'
  | 'model-refused'
  | 'model-truncated'
  | 'model-invalid'
  | 'unknown-fate'
  | 'internal';

/** A request as people see it, in a preview or a receipt. Secrets are already masked. */
export type ShownRequest = {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string | null;
  purpose: string;
};

/** One request and what came of it. */
export type Exchange = {
  request: ShownRequest;
  /** Null when no reply arrived; `failure` then says why. */
  status: number | null;
  failure: string | null;
  /** Where redirects ended, if elsewhere. */
  finalUrl: string | null;
  contentType: string | null;
  bytes: number;
  ms: number;
  /** True when a read made moments ago for another pack was used again. */
  reused: boolean;
  /** The start of the reply. The whole is kept on the server. */
  raw: string;
  rawCut: boolean;
};

/** How much of a receipt's replies, taken together, reaches the browser. */
export const RAW_REPLY_LIMIT = 20_000;
