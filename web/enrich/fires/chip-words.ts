import type {Chip} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Tone} from '../../core/widgets/chip.tsx';

export const CAUSE_WORDS: Record<FailureCause, string> = {
  'bad-input': 'Bad input',
  'needs-setup': 'Needs setup',
  'bad-key': 'Key refused',
  'no-credit': 'No credit',
  'over-budget': 'Over budget',
  throttled: 'Rate limited',
  blocked: 'Blocked',
  robots: 'Robots.txt',
  'refused-address': 'Private host',
  dns: 'No such site',
  connection: 'No answer',
  tls: 'Certificate',
  timeout: 'Timed out',
  'too-large': 'Too large',
  'redirect-loop': 'Redirects',
  gone: 'Gone',
  'bad-query': 'Bad query',
  unreadable: 'Unreadable',
  'service-down': 'Down',
  outage: 'Waiting',
  'model-overloaded': 'Overloaded',
  'model-refused': 'Refused',
  'model-truncated': 'Cut off',
  'model-invalid': 'Bad structure',
  'unknown-fate': 'Fate unknown',
  internal: 'Error',
};

export type ChipLook = {words: string; tone: Tone};

/** Every status has a word, so that colour is never the only sign. */
export function chipLook(chip: Omit<Chip, 'fireId'>, now: number): ChipLook {
  const seconds = (ms: number): number => Math.max(0, Math.round(ms / 1000));
  if (chip.status === 'firing') return {words: `Firing ${seconds(now - chip.at)} s`, tone: 'blue'};
  if (chip.status === 'queued') {
    return chip.retryAt
      ? {words: `Retry in ${seconds(chip.retryAt - now)} s`, tone: 'amber'}
      : {words: 'Queued', tone: 'blue'};
  }
  if (chip.accepted) return {words: '✓ Accepted', tone: 'green'};
  if (chip.status === 'found') return {words: `${chip.count ?? 0} found`, tone: 'blue'};
  if (chip.status === 'not_found') return {words: 'Nothing', tone: 'grey'};
  if (chip.status === 'rate_limited') return {words: CAUSE_WORDS[chip.cause ?? 'throttled'], tone: 'amber'};
  if (chip.status === 'cancelled') return {words: 'Cancelled', tone: 'outline'};
  if (chip.cause === 'outage') return {words: CAUSE_WORDS.outage, tone: 'outline'};
  const code =
    chip.httpStatus && chip.httpStatus >= 400 && chip.cause && ['blocked', 'gone', 'service-down'].includes(chip.cause);
  return {words: `! ${CAUSE_WORDS[chip.cause ?? 'internal']}${code ? ` ${chip.httpStatus}` : ''}`, tone: 'red'};
}
