import type {ConversationResult} from '../../../connectors/http/converse.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {jointly} from '../../core/database/jointly.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {citePages} from '../items/cite-pages.ts';
import {storeItems} from '../items/store-items.ts';
import {type FireJob, fireHooksOf} from './hooks.ts';
import {refreshJobs} from './load-job.ts';
import {storeReceipt} from './receipts.ts';
import {mapPipelined} from './shared-transactions.ts';

export type Ending = {job: FireJob; result: ConversationResult};

const updateFire = jointly(
  (sql, fires: (Partial<Fire> & {id: string})[]) => sql`
    update fires f set status = o.status, reason = o.reason, cause = o.cause, advice = o.advice, http_status = "httpStatus",
      item_count = "itemCount", credits = o.credits, retry_at = null, finished_at = to_timestamp("finishedAt" / 1000)
    from jsonb_to_recordset(${jsonb(sql, fires)}) as o (id text, status text, reason text, cause text, advice text,
      "httpStatus" integer, "itemCount" integer, credits float8, "finishedAt" float8)
    where f.id = o.id and f.id = any(${fires.map(({id}) => id)}::text[])`,
);

async function storeOutcome(work: Work, {job, result}: Ending): Promise<FireJob> {
  const {interpretation, exchanges} = result;
  const outcome = {
    status: interpretation.outcome,
    reason: interpretation.reason,
    cause: interpretation.cause ?? null,
    advice: interpretation.advice ?? null,
    httpStatus: exchanges.findLast(exchange => exchange.status !== null)?.status ?? null,
    itemCount: interpretation.items.length,
    credits: interpretation.credits ?? 0,
    retryAt: null,
    finishedAt: Date.now(),
  };
  await updateFire(work.sql, {id: job.fire.id, ...outcome});
  const finished = {...job, fire: {...job.fire, ...outcome}};
  const notes = await storeItems(work, finished, await citePages(work.sql, job, result));
  await storeReceipt(work.sql, finished.fire, result, notes);
  return finished;
}

/** Stores fires' outcomes, items and receipts together. It writes to no cell: only a person's verb does that. */
export async function finishFires(work: Work, endings: readonly Ending[]): Promise<void> {
  const finished = await mapPipelined(endings, ending => storeOutcome(work, ending));
  await refreshJobs(work, finished);
  for (const hooks of fireHooksOf(work.services))
    await mapPipelined(finished, async job => hooks.finished?.(work, job));
  for (const hooks of fireHooksOf(work.services)) await hooks.allFinished?.(work, finished);
}

export const finishFire = (work: Work, job: FireJob, result: ConversationResult): Promise<void> =>
  finishFires(work, [{job, result}]);
