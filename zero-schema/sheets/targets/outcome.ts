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
  /** In a batch: the service gave no answer to anybody, which says nothing about the row. */
  | 'outage'
  | 'model-overloaded'
  | 'model-refused'
  | 'model-truncated'
  | 'model-invalid'
  | 'unknown-fate'
  | 'internal';

const UNREACHABLE: readonly FailureCause[] = ['dns', 'connection', 'tls', 'timeout', 'service-down', 'outage'];

/** True when whoever was asked gave no answer at all, as opposed to one that is unwelcome. */
export const isUnreachable = (cause: FailureCause | null | undefined): boolean =>
  !!cause && UNREACHABLE.includes(cause);
