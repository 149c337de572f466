import {type Check, checkedRecords} from '../../../zero-schema/review/updates/update.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {jsonb} from '../../core/database/sql.ts';
import {inTransaction, type Work} from '../../core/database/transaction.ts';
import {type Attempt, defineTask, enqueueAll, PRIORITY, type Task} from '../../core/jobs/task.ts';
import {getSetup} from '../../enrich/connectors/accounts.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {announce} from './announce.ts';
import {checkFacts} from './check-facts.ts';
import {checkPages} from './check-pages.ts';
import {checkStories} from './check-stories.ts';
import {listUpdates} from './list-updates.ts';
import {Cancelled, type Looked, onceEach, type Visit} from './visit.ts';

type Place = {checkId: string; recordId: string};

/** Records at a time for each request that may be out, since most are letting a site rest. */
const WINDOW_PER_WORKER = 2;

const FAULT: Looked = {read: 0, problems: [{url: null, reason: 'Winnow failed here. The worker’s log has the cause.'}]};
const NOTHING_TO_READ = {url: null, reason: 'Its website is missing or is no address, and nothing else could be read.'};

export async function lockCheck({tx, sql}: Work, id: string): Promise<Check | undefined> {
  await sql`select from checks where id = ${id} for no key update`;
  return tx.run(zql.checks.where('id', id).one());
}

/** Gives the next records of a locked check their jobs, or ends it. It stores the check as it then stands. */
export async function advanceCheck(work: Work, before: Check): Promise<void> {
  const {sql, tx, services} = work;
  const {id: checkId, sheetId, reached} = before;
  const room = Math.max(0, services.settings.WINNOW_CONCURRENCY * WINDOW_PER_WORKER - before.live);
  const next = await sql<{id: string; position: number}[]>`
    select id, position from records where sheet_id = ${sheetId} and archived_at is null
      ${reached ? sql`and (position, id) > (${reached.position}::float8, ${reached.id})` : sql``}
    order by position, id limit ${room}`;
  const places = next.map(({id}) => ({checkId, recordId: id}));
  if (places.length > 0) await enqueueAll(sql, checkRecord, places, {priority: PRIORITY.bulk});

  const live = before.live + next.length;
  const ended = checkedRecords(before);
  const check: Check = {...before, live, reached: next.at(-1) ?? reached, total: Math.max(before.total, ended + live)};
  if (live > 0) return tx.mutate.checks.update(check);
  const status = check.unchecked > 0 ? 'partial' : 'done';
  await tx.mutate.checks.update({...check, status, total: ended, finishedAt: Date.now()});
  if (check.isScheduled) await announce(work, check);
}

/** Undefined when there is nothing to look at: the check has ended, or the record has gone or been checked. */
async function beginVisit(work: Work, attempt: Attempt, {checkId, recordId}: Place): Promise<Visit | undefined> {
  const {tx, sql} = work;
  const check = await tx.run(zql.checks.where('id', checkId).one());
  const record = await tx.run(zql.records.where('id', recordId).one());
  if (check?.status !== 'running' || !record || record.archivedAt !== null) return undefined;
  const context = await getFilterContext({tx, actor: check}, check.sheetId);
  if (context.sheet.archivedAt !== null) {
    await tx.mutate.checks.update({id: checkId, status: 'cancelled', live: 0, finishedAt: Date.now()});
    return undefined;
  }
  await sql`insert into record_checks (record_id, sheet_id) values (${recordId}, ${check.sheetId}) on conflict do nothing`;
  const done = await sql`select from record_checks where record_id = ${recordId} and check_id = ${checkId}`;
  if (done.length > 0) return undefined;
  return {...context, attempt, check, record, setup: await getSetup(work, context.sheet), reuse: onceEach()};
}

/** Counts a record once, however often its job runs. Without `looks`, it had gone by its turn. */
async function endVisit(work: Work, {checkId, recordId}: Place, looks: readonly Looked[] | undefined): Promise<void> {
  const {sql, tx} = work;
  const check = await lockCheck(work, checkId);
  if (check?.status !== 'running') return;
  const problems = [
    ...new Map(looks?.flatMap(look => look.problems).map(each => [each.url ?? each.reason, each])).values(),
  ];
  if (looks?.every(({read}) => read === 0) && problems.length === 0) problems.push(NOTHING_TO_READ);
  const [record] = await sql`select from records where id = ${recordId}`;
  const first = await sql`
    insert into record_checks as was (record_id, sheet_id, check_id, problems)
    select id, sheet_id, ${checkId}, ${jsonb(sql, problems)} from records where id = ${recordId}
    on conflict (record_id) do update set check_id = excluded.check_id, problems = excluded.problems, charged = '{}'
    where was.check_id is distinct from excluded.check_id`;
  if (record && first.count === 0) return;

  const of = {sheet: {id: check.sheetId}, packs: await getPacks({tx, actor: check})};
  const found = await listUpdates(sql, of, {recordIds: [recordId], since: Math.floor(check.createdAt)});
  const kinds = Object.groupBy(found, ({kind}) => kind);
  const outcome = problems.length > 0 ? 'unchecked' : found.length > 0 ? 'withNews' : 'nothingNew';
  const silent = {...check.silent};
  for (const service of looks?.flatMap(look => look.silent ?? []) ?? []) silent[service] = (silent[service] ?? 0) + 1;
  await advanceCheck(work, {
    ...check,
    ...(looks && {[outcome]: check[outcome] + 1}),
    live: check.live - 1,
    silent,
    stories: check.stories + (kinds.story?.length ?? 0),
    pageChanges: check.pageChanges + (kinds['page-change']?.length ?? 0),
    factChanges: check.factChanges + (kinds['fact-change']?.length ?? 0),
  });
}

async function look(place: Place, attempt: Attempt): Promise<Looked[] | undefined> {
  const visit = await inTransaction(attempt.services, work => beginVisit(work, attempt, place));
  return visit && [await checkPages(visit), await checkFacts(visit), await checkStories(visit)];
}

/** Each record's job ends by queueing the next, so a check needs nothing in memory and survives a restart. */
export const checkRecord: Task<Place> = defineTask({
  name: 'check-record',
  lane: 'sites',
  attempts: 3,
  insists: true,
  async run(place, attempt) {
    const looks = await look(place, attempt).catch(err => {
      if (err instanceof Cancelled) return undefined;
      if (!attempt.isLast || attempt.signal.aborted) throw err;
      attempt.services.log.error({err, ...place}, 'a record could not be checked');
      return [FAULT];
    });
    await inTransaction(attempt.services, work => endVisit(work, place, looks));
  },
});
