import {type Batch, PROBE_ROWS} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Pause} from '../../../zero-schema/enrich/batches/progress.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {outcomeOfFires} from '../../../zero-schema/sheets/filters/outcome.ts';
import {isFailure} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {Try} from './route.ts';

/** Failures of the request or the account, which no other row will escape. */
const OUR_OWN: readonly (FailureCause | null)[] = [
  'bad-input',
  'bad-query',
  'bad-key',
  'no-credit',
  'needs-setup',
  'model-invalid',
  'internal',
];

const failuresIn = (tries: readonly Try[]): Try[] => tries.filter(({status}) => isFailure(status));
const mark = ({packKey, stepId, cause, httpStatus}: Try): string => `${packKey} ${stepId} ${cause} ${httpStatus}`;

/**
 * The try that shows what went wrong on every one of these rows, if anything did. Sites that are dead in different
 * ways are not alike, even when a later step was unreachable for all of them.
 */
export function sharedTrouble(rows: readonly (readonly Try[])[]): Try | undefined {
  const [first = []] = rows;
  if (rows.every(tries => outcomeOfFires(tries) === 'nothing')) return first.at(-1);
  if (!rows.every(tries => outcomeOfFires(tries) === 'errors')) return undefined;
  const marks = rows.map(tries => failuresIn(tries).map(mark));
  const shared = failuresIn(first).filter(failure => marks.every(each => each.includes(mark(failure))));
  const identical = marks.every(each => each.length === shared.length);
  return shared.find(({cause}) => OUR_OWN.includes(cause)) ?? (identical ? shared[0] : undefined);
}

/** Judges a batch by its first rows, as early as they allow. */
export async function judgeProbe({sql, tx}: Work, batch: Batch): Promise<'sound' | 'undecided' | Pause> {
  const ended = await sql<{tries: Try[]}[]>`
    select tries from batch_rows where batch_id = ${batch.id} and state in ('found', 'nothing', 'errors')
    order by position limit ${PROBE_ROWS}`;
  if (ended.length === 0) return 'undecided';
  const trouble = sharedTrouble(ended.map(({tries}) => tries));
  if (!trouble) return 'sound';
  if (ended.length < PROBE_ROWS) return 'undecided';

  const {fireId, packKey, stepId, status} = trouble;
  const fire = await tx.run(zql.fires.where('id', fireId).one());
  const order = batch.orders.find(each => each.packKey === packKey);
  const label = order?.steps.find(({id}) => id === stepId)?.label ?? stepId;
  const said = fire?.reason?.startsWith(label) ? fire.reason : `${label}: ${fire?.reason ?? ''}`;
  if (isFailure(status)) {
    const reason = `The first ${PROBE_ROWS} rows failed alike. ${said}`;
    return {kind: 'alike', reason, advice: fire?.advice ?? null, fireId};
  }
  const advice = 'Check in the receipt that the request asks for what you meant.';
  return {kind: 'empty', reason: `The first ${PROBE_ROWS} rows all came back empty. ${said}`, advice, fireId};
}
