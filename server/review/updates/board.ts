import {
  type Board,
  type BoardAim,
  type Group,
  MOST_DISMISSED,
  ORGANISATIONS_A_PAGE,
} from '../../../zero-schema/review/updates/board.ts';
import type {UpdateLabel} from '../../../zero-schema/review/updates/labels.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {trainedRanker} from '../queue/learner.ts';
import {isPost, labelOf, listUpdates, type UpdateQuery, updatePacks, updatesWhere} from './list-updates.ts';
import {idsPassing, usualPeriod} from './period.ts';

type Ranked = {id: string; recordId: string; isPending: boolean; isDeferred: boolean; promise: number};

/** The ranker orders this many of the most promising. */
const POOL = 20_000;
/** Small beside a trained ranker's scores, so the rules below count for less as decisions come in. */
const PROMISE_WEIGHT = 0.1;
const URGENT: UpdateLabel[] = ['open-call', 'page-change', 'fact-change'];
const NOTABLE: UpdateLabel[] = ['leadership', 'grants-made', 'report'];

/** Before anything is learned: sure, recent, relevant and labelled ones first. A social post mostly repeats a story. */
async function bestFirst(sql: Sql, context: FilterContext, query: UpdateQuery): Promise<Ranked[]> {
  const pool = await sql<Ranked[]>`
    select t.id, t.record_id as "recordId", t.state = 'pending' as "isPending", t.deferred_at is not null as "isDeferred",
      (i.confidence / 100.0 * case when ${isPost(sql)} then 0.5 else 1 end * (
        case when ${labelOf(sql)} = any(${URGENT}::text[]) then 0.5
          when ${labelOf(sql)} = any(${NOTABLE}::text[]) then 0.25 else 0 end
        + coalesce(i.relevance, 100) / 500.0
        + 0.3 / (1 + abs(extract(epoch from now() - coalesce(i.published_at, t.first_seen_at))) / 2592000)))::float8 as promise
    ${updatesWhere(sql, context, query)}
    order by promise desc, t.id limit ${POOL}`;
  const bundle = {key: 'updates', name: 'Updates', packs: updatePacks(context.packs)};
  const ranker = await trainedRanker(
    sql,
    context.sheet,
    bundle,
    pool.map(({id}) => id),
  );
  const learned = ({id, promise}: Ranked): number =>
    ranker?.has(id) ? ranker.score(id) + PROMISE_WEIGHT * promise : -1e6;
  return pool
    .map(update => ({update, score: learned(update)}))
    .sort((a, b) => Number(a.update.isDeferred) - Number(b.update.isDeferred) || b.score - a.score)
    .map(({update}) => update);
}

async function groupsOf(
  {sql, tx}: ServerScope,
  context: FilterContext,
  page: Ranked[][],
  each: number,
): Promise<Group[]> {
  const best = (own: Ranked[], isPending: boolean): Ranked[] =>
    own.filter(one => one.isPending === isPending).slice(0, each);
  const ids = page.flatMap(own => [...best(own, true), ...best(own, false)].map(({id}) => id));
  const shown = new Map((await listUpdates(sql, context, {ids})).map(update => [update.id, update]));
  const records = await tx.run(
    zql.records.where(
      'id',
      'IN',
      page.flatMap(([first]) => first?.recordId ?? []),
    ),
  );
  return page.flatMap(own => {
    const record = records.find(({id}) => id === own[0]?.recordId);
    const more = own.filter(({id}) => !shown.has(id)).slice(0, MOST_DISMISSED);
    if (!record) return [];
    return {
      recordId: record.id,
      name: recordName(context.sheet, record),
      updates: own.flatMap(({id}) => shown.get(id) ?? []),
      moreIds: more.map(({id}) => id),
      undecidedMoreIds: more.flatMap(({id, isPending}) => (isPending ? id : [])),
    };
  });
}

async function countsOf(sql: Sql, context: FilterContext, query: UpdateQuery, since: number): Promise<Board['counts']> {
  const isRecent = sql`t.first_seen_at >= ${timestamp(sql, since)}`;
  const [counts] = await sql<[Board['counts']]>`
    select count(*) filter (where ${isRecent} and t.state <> 'discarded')::int as new,
      count(*) filter (where t.decided_at >= ${timestamp(sql, since)} and t.state in ('canonical', 'context'))::int as kept,
      count(*)::int as all, count(*) filter (where not ${isRecent} and t.state = 'pending')::int as earlier
    ${updatesWhere(sql, context, query)}`;
  return counts;
}

/** "Nothing new" is said only of a record that was read, whole, in the period. */
async function totalsOf(sql: Sql, context: FilterContext, fresh: UpdateQuery): Promise<Board['totals']> {
  const {recordIds, since = 0} = fresh;
  const [totals] = await sql<[Board['totals']]>`
    select count(*) filter (where has_news)::int as "withNews", count(*) filter (where has_failed)::int as unchecked,
      count(*) filter (where not has_news and not has_failed and was_read)::int as "nothingNew",
      count(*) filter (where not has_news and not has_failed and not was_read)::int as "notYet"
    from (
      select news.id is not null as has_news, coalesce(own.problems <> '[]', false) as has_failed,
        coalesce(c.created_at >= ${timestamp(sql, since)}, false) as was_read
      from records listed
      left join (select distinct t.record_id as id ${updatesWhere(sql, context, fresh)}) news using (id)
      left join record_checks own on own.record_id = listed.id left join checks c on c.id = own.check_id
      where listed.sheet_id = ${context.sheet.id} and listed.archived_at is null
        ${recordIds ? sql`and listed.id = any(${[...recordIds]}::text[])` : sql``}
    ) each`;
  return totals;
}

export async function drawBoard(scope: ServerScope, aim: BoardAim): Promise<Board> {
  const {sql} = scope;
  const {sheetId, filter, show, labels, search, each, page} = aim;
  const context = await getFilterContext(scope, sheetId);
  const usual = await usualPeriod(scope, sheetId);
  const since = aim.since ?? usual.since;
  const recordIds = await idsPassing(sql, context, filter);
  const fresh: UpdateQuery = {recordIds, since, states: ['pending', 'canonical', 'context']};
  const kept: UpdateQuery = {recordIds, decidedSince: since, states: ['canonical', 'context']};
  const ranked = await bestFirst(sql, context, {...{new: fresh, kept, all: {recordIds}}[show], labels, search});
  // Organisations with something to decide come first.
  const undecided = new Set(ranked.flatMap(({recordId, isPending}) => (isPending ? recordId : [])));
  const groups = Map.groupBy(ranked, ({recordId}) => recordId);
  const order = [...new Set([...undecided, ...groups.keys()])];
  const onPage = order.slice((page - 1) * ORGANISATIONS_A_PAGE, page * ORGANISATIONS_A_PAGE);
  return {
    since,
    lastDigestAt: usual.lastDigestAt,
    counts: await countsOf(sql, context, {recordIds}, since),
    totals: await totalsOf(sql, context, fresh),
    groups: await groupsOf(
      scope,
      context,
      onPage.map(id => groups.get(id) ?? []),
      each,
    ),
    pages: Math.ceil(order.length / ORGANISATIONS_A_PAGE),
  };
}

export async function countUndecided(scope: ServerScope, sheetId: string): Promise<number> {
  const context = await getFilterContext(scope, sheetId);
  const {since} = await usualPeriod(scope, sheetId);
  const [{count}] = await scope.sql<[{count: number}]>`
    select count(*)::int ${updatesWhere(scope.sql, context, {since, states: ['pending']})}`;
  return count;
}
