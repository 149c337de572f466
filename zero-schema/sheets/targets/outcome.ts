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
