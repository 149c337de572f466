import type {Batch} from '../../zero-schema/batches/batch.ts';
import type {PackStates} from '../../zero-schema/fires/pulse-state.ts';
import {type Fire, type SheetRecord, zql} from '../../zero-schema/schema.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {getSetup} from '../connectors/accounts.ts';
import {jsonb} from '../database/sql.ts';
import type {Work} from '../database/transaction.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import type {FirePlan} from '../fires/plan-fire.ts';
import {refreshTouched} from '../fires/pulse-states.ts';
import {queueFire} from '../fires/queue-fire.ts';
import {scopeFor} from '../verbs/dispatch.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {firesAhead, outcomeOf, type Progress, type Route, routeOf, type Try} from './route.ts';

type Walker = {scope: ServerScope; batch: Batch; route: Route};

export const findBatch = ({tx}: Work, id: string): Promise<Batch | undefined> =>
  tx.run(zql.batches.where('id', id).one());

async function walkerFor(work: Work, batch: Batch): Promise<Walker> {
  const {startedBy: userId, workspaceId, via} = batch;
  const scope = scopeFor(work, {userId, workspaceId, via, role: 'editor'});
  const context = await getFilterContext(scope, batch.sheetId);
  return {scope, batch, route: routeOf(context, await getSetup(work, context.sheet), batch)};
}

/** False when a cap has no room for it. */
async function queueWithinCaps({scope, batch}: Walker, plan: FirePlan, tries: readonly Try[]): Promise<boolean> {
  const chips = Object.values(plan.state.chips);
  const begun = tries.some(({packKey}) => packKey === plan.pack.key) || chips.some(({batchId}) => batchId === batch.id);
  try {
    await queueFire(scope, plan, {batch, newRun: plan.pack.shape === 'list' && chips.length > 0 && !begun});
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'limit') return false;
    throw error;
  }
}

/**
 * Queues a locked row's next fire, or ends the row (false). It has one fire at a time, even in a bundle, so that later packs
 * can use the pages that earlier ones read.
 */
async function advance(walker: Walker, record: SheetRecord, progress: Progress): Promise<boolean> {
  const {tries} = progress;
  const {scope, batch, route} = walker;
  const {sql} = scope;
  const [stored] = await sql<{packs: PackStates}[]>`
    select packs from pulse_states where record_id = ${record.id} and bundle_key = ${batch.bundleKey}`;
  const row = {record, states: stored?.packs ?? {}};
  const legs = record.archivedAt === null ? route.legs : [];
  const plans = legs
    .map(leg => firesAhead(route, leg, row, progress))
    .flatMap(each => (Array.isArray(each) ? each : []));
  let queued = false;
  for (const plan of plans) queued ||= await queueWithinCaps(walker, plan, tries);
  await sql`
    update batch_rows set tries = ${jsonb(sql, tries)}, state = ${queued ? 'live' : outcomeOf(tries)},
      capped = ${!queued && plans.length > 0}
    where batch_id = ${batch.id} and record_id = ${record.id}`;
  return queued;
}

/** Sets off the next waiting rows of a locked batch, and says how many fired. Null when none was waiting. */
export async function startRows(work: Work, batch: Batch, most: number): Promise<number | null> {
  const {sql, tx} = work;
  const rows = await sql<(Progress & {id: string})[]>`
    select record_id as id, tries, again from batch_rows
    where batch_id = ${batch.id} and state = 'waiting' order by position limit ${most}`;
  if (rows.length === 0) return null;
  const walker = await walkerFor(work, batch);
  const ids = rows.map(({id}) => id);
  await walker.scope.lock('records', ids);
  const records = await tx.run(zql.records.where('id', 'IN', ids));
  let fired = 0;
  for (const {id, ...progress} of rows) {
    const record = records.find(each => each.id === id);
    if (record) fired += Number(await advance(walker, record, progress));
    else await sql`update batch_rows set state = 'skipped' where batch_id = ${batch.id} and record_id = ${id}`;
  }
  await refreshTouched(walker.scope);
  return fired;
}

/** Moves a row on when its fire ends. It reads the batch but never locks it. */
export async function continueRow(work: Work, batch: Batch, record: SheetRecord, fire: Fire): Promise<void> {
  const {sql} = work;
  const {id: fireId, packKey, stepId, status, cause, httpStatus} = fire;
  const ended: Try = {fireId, packKey, stepId, status, cause, httpStatus};
  const [row] = await sql<Progress[]>`
    update batch_rows set tries = tries || ${jsonb(sql, [ended])}
    where batch_id = ${batch.id} and record_id = ${record.id} returning tries, again`;
  if (!row || batch.status !== 'running') return;
  const walker = await walkerFor(work, batch);
  await advance(walker, record, row);
  await refreshTouched(walker.scope);
}

/** Deals with rows whose fire has ended or gone without moving them on, as happens when a batch stops. */
export async function settleIdleRows({sql}: Work, batch: Batch): Promise<void> {
  const isOver = batch.status === 'cancelled';
  const idle = await sql<{id: string; tries: Try[]}[]>`
    select record_id as id, tries from batch_rows r
    where batch_id = ${batch.id} and (state = 'live' or (${isOver} and state = 'waiting' and tries <> '[]'))
      and not exists (
        select from fires where batch_id = r.batch_id and record_id = r.record_id and status in ('queued', 'firing'))`;
  if (idle.length === 0) return;
  const states = idle.map(({tries}) => (isOver && tries.length > 0 ? outcomeOf(tries) : 'waiting'));
  await sql`
    update batch_rows set state = settled.state
    from unnest(${idle.map(({id}) => id)}::text[], ${states}::text[]) as settled (id, state)
    where batch_id = ${batch.id} and record_id = settled.id`;
}
