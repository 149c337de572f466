import {createSlots, type Slots, UNLIMITED} from '../../../connectors/http/slots.ts';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import {outcomeOf} from '../../../zero-schema/sheets/filters/outcome.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {jointly} from '../../core/database/jointly.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {getSetup} from '../connectors/accounts.ts';
import {refreshTouched} from '../fires/cell-status.ts';
import type {FireJob} from '../fires/hooks.ts';
import type {FirePlan} from '../fires/plan-fire.ts';
import {queueFire} from '../fires/queue-fire.ts';
import {enqueueFires, type QueuedFire} from '../fires/run-fire.ts';
import {mapPipelined, oncePerWork} from '../fires/shared-transactions.ts';
import {takeFromBacklog} from './backlog.ts';
import {firesAhead, type Progress, type Route, routeOf, type Try} from './route.ts';

type Walker = {
  scope: ServerScope;
  batch: Batch;
  route: Route;
  /** The lock on spending does not part the rows of one transaction, so they take turns here. */
  spending: Slots;
  withoutJobs?: QueuedFire[];
};

type Row = Progress & {id: string; states: PackStates | null};

export const findBatch = ({tx}: Work, id: string): Promise<Batch | undefined> =>
  tx.run(zql.batches.where('id', id).one());

const walkerFor = oncePerWork(
  ({id}: Batch) => id,
  async (work, batch): Promise<Walker> => {
    const {startedBy: userId, workspaceId, via} = batch;
    const scope = scopeFor(work, {userId, workspaceId, via, role: 'editor'});
    const context = await getFilterContext(scope, batch.sheetId);
    const route = routeOf(context, await getSetup(work, context.sheet), batch);
    return {scope, batch, route, spending: createSlots(1)};
  },
);

/** Read it with the records locked. */
const readRows = (sql: Sql, batch: Batch, recordIds: string[]): Promise<Row[]> => sql<Row[]>`
  select record_id as id, tries, again,
    (select jsonb_object_agg(key, value) from pulse_states, jsonb_each(packs) where record_id = r.record_id) as states
  from batch_rows r where batch_id = ${batch.id} and record_id = any(${recordIds}::text[]) order by position`;

/** The count that a row belongs to, which is the list that shows it. Undefined when the batch has no answer for it. */
function countedAs(batch: Batch, {states}: Row): 'found' | 'nothing' | 'errors' | undefined {
  const outcome = outcomeOf(Object.values(states ?? {}), batch.id);
  return outcome === 'untried' ? undefined : outcome;
}

/** False when a cap has no room for it. */
async function queueWithinCaps(walker: Walker, plan: FirePlan, tries: readonly Try[]): Promise<boolean> {
  const {scope, batch, spending, withoutJobs} = walker;
  const chips = Object.values(plan.state.chips);
  const begun = tries.some(({packKey}) => packKey === plan.pack.key) || chips.some(({batchId}) => batchId === batch.id);
  const newRun = plan.pack.shape === 'list' && chips.length > 0 && !begun;
  const inTurn = stepCredits(plan.step) > 0 ? spending : UNLIMITED;
  try {
    await inTurn(() => queueFire(scope, plan, {batch, newRun, withoutJobs}));
    return true;
  } catch (error) {
    if (error instanceof Refusal && error.code === 'limit') return false;
    throw error;
  }
}

type RowState = {id: string; batchId: string; tries: readonly Try[]; state: string; capped: boolean};

const updateRow = jointly(
  (sql, rows: RowState[]) => sql`
    update batch_rows r set tries = n.tries, state = n.state, capped = n.capped
    from jsonb_to_recordset(${jsonb(sql, rows)}) as n (id text, "batchId" text, tries jsonb, state text, capped boolean)
    where r.batch_id = "batchId" and r.record_id = n.id and r.record_id = any(${rows.map(({id}) => id)}::text[])`,
);

/**
 * Queues a locked row's next fires, or ends the row. Every pack whose turn is at the site goes at once, as one visit.
 * Other connectors go one at a time.
 */
async function advance(walker: Walker, record: SheetRecord, row: Row): Promise<void> {
  const {scope, batch, route} = walker;
  const {id, tries} = row;
  const states = row.states ?? {};
  const place = {id, batchId: batch.id, tries, capped: false};
  const chips = Object.values(states).flatMap(state => Object.values(state.chips));
  if (chips.some(chip => chip.batchId === batch.id && isLive(chip.status)))
    return void (await updateRow(scope.sql, {...place, state: 'live'}));
  const legs = record.archivedAt === null ? route.legs : [];
  const chains = legs.map(leg => firesAhead(route, leg, {record, states}, row)).filter(each => Array.isArray(each));
  const visit = chains.flatMap(([plan]) => (plan && CATALOGUE[plan.step.connector].visitsOnce ? plan : []));
  await mapPipelined(visit, plan => queueWithinCaps(walker, plan, tries));
  let isQueued = visit.length > 0;
  for (const plan of chains.flat()) isQueued ||= await queueWithinCaps(walker, plan, tries);
  const state = isQueued ? 'live' : (countedAs(batch, row) ?? 'skipped');
  await updateRow(scope.sql, {...place, state, capped: !isQueued && chains.length > 0});
}

/** Sets off the next waiting rows of a locked batch, and says how many fired. Null when none was waiting. */
export async function startRows(work: Work, batch: Batch, most: number): Promise<number | null> {
  const {sql, tx} = work;
  const waiting = await sql<{id: string}[]>`
    select record_id as id from batch_rows
    where batch_id = ${batch.id} and state = 'waiting' order by position limit ${most}`;
  if (waiting.length === 0) return (await takeFromBacklog(sql, batch.id)) ? 0 : null;
  const withoutJobs: QueuedFire[] = [];
  const walker = {...(await walkerFor(work, batch)), withoutJobs};
  const ids = waiting.map(({id}) => id);
  await walker.scope.lock('records', ids);
  const [records, rows] = await Promise.all([tx.run(zql.records.where('id', 'IN', ids)), readRows(sql, batch, ids)]);
  await mapPipelined(rows, async row => {
    const record = records.find(({id}) => id === row.id);
    if (record) await advance(walker, record, row);
    else await sql`update batch_rows set state = 'skipped' where batch_id = ${batch.id} and record_id = ${row.id}`;
  });
  await enqueueFires(sql, withoutJobs);
  await refreshTouched(walker.scope);
  return new Set(withoutJobs.map(({recordId}) => recordId)).size;
}

const tryOf = ({fire: {id: fireId, packKey, stepId, status, cause, httpStatus}}: FireJob): Try => ({
  fireId,
  packKey,
  stepId,
  status,
  cause,
  httpStatus,
});

/** Moves rows on when their fires end. It reads the batch but never locks it. */
export async function continueRows(work: Work, batch: Batch, ended: readonly FireJob[]): Promise<void> {
  const {sql} = work;
  const byRecord = Map.groupBy(ended, ({record}) => record.id);
  if (batch.status !== 'running') {
    await mapPipelined(
      [...byRecord],
      ([id, jobs]) => sql`
      update batch_rows set tries = tries || ${jsonb(sql, jobs.map(tryOf))} where batch_id = ${batch.id} and record_id = ${id}`,
    );
    return;
  }
  const withoutJobs: QueuedFire[] = [];
  const walker = {...(await walkerFor(work, batch)), withoutJobs};
  await mapPipelined(await readRows(sql, batch, [...byRecord.keys()]), async row => {
    const jobs = byRecord.get(row.id) ?? [];
    if (jobs[0]) await advance(walker, jobs[0].record, {...row, tries: [...row.tries, ...jobs.map(tryOf)]});
  });
  await enqueueFires(sql, withoutJobs);
  await refreshTouched(walker.scope);
}

/**
 * Deals with rows whose fire has ended or gone without moving them on. In a stopped batch they are counted by what they
 * have so far, and in a running one they wait for their next turn.
 */
export async function settleIdleRows({sql}: Work, batch: Batch): Promise<void> {
  const isStopped = batch.status !== 'running';
  const idle = await sql<{id: string}[]>`
    select record_id as id from batch_rows r
    where batch_id = ${batch.id} and ${isStopped ? sql`state in ('live', 'waiting')` : sql`state = 'live'`}
      and not exists (
        select from fires where batch_id = r.batch_id and record_id = r.record_id and status in ('queued', 'firing'))`;
  if (idle.length === 0) return;
  const ids = idle.map(({id}) => id);
  const rows = await readRows(sql, batch, ids);
  const states = rows.map(row => (isStopped && countedAs(batch, row)) || 'waiting');
  await sql`
    update batch_rows set state = settled.state, unfinished = settled.state <> 'waiting'
    from unnest(${rows.map(({id}) => id)}::text[], ${states}::text[]) as settled (id, state)
    where batch_id = ${batch.id} and record_id = settled.id and batch_rows.state <> settled.state`;
}
