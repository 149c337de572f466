import type {UpdateLabel} from '../../../zero-schema/review/updates/labels.ts';
import {FACT_CHANGES, PAGE_CHANGES} from '../../../zero-schema/review/updates/packs.ts';
import type {Update, UpdateKind} from '../../../zero-schema/review/updates/update.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {type Sql, timestamp} from '../../core/database/sql.ts';

export type UpdateQuery = {
  ids?: readonly string[];
  recordIds?: readonly string[];
  /** What is kept is `canonical` or `context`. */
  states?: readonly TriageState[];
  kinds?: readonly UpdateKind[];
  labels?: readonly UpdateLabel[];
  /** First seen at or after this time. */
  since?: number;
  /** Decided at or after this time. */
  decidedSince?: number;
  /** Words that must all be in the headline, the saved text or the note. */
  search?: string;
  /** The id of the last update of the page before. */
  after?: string;
  limit?: number;
};

/** A sheet, and the workspace's packs. A `FilterContext` is one. */
export type UpdatesOf = {sheet: {id: string}; packs: readonly Pack[]};

type Fragment = ReturnType<Sql>;

export const storyPacks = (packs: readonly Pack[]): Pack[] =>
  packs.filter(pack => fieldOf(pack).reads.by === 'articles');

export const updatePacks = (packs: readonly Pack[]): Pack[] => [...storyPacks(packs), PAGE_CHANGES, FACT_CHANGES];

const isChange = (sql: Sql): Fragment => sql`t.pack_key in (${PAGE_CHANGES.key}, ${FACT_CHANGES.key})`;

export const isPost = (sql: Sql): Fragment => sql`i.details @> '{"post": true}'`;

const kindOf = (sql: Sql): Fragment => sql`case when ${isChange(sql)} then t.pack_key else 'story' end`;

export const labelOf = (sql: Sql): Fragment => sql`
  case when ${isChange(sql)} then t.pack_key when ${isPost(sql)} and i.content_type not like 'official%' then 'social'
    else coalesce(i.details->>'label',
      case when ${isPost(sql)} then 'social' when i.content_type like 'official%' then 'news' else 'press' end) end`;

export const inMs = (sql: Sql, time: Fragment): Fragment => sql`floor(extract(epoch from ${time}) * 1000)::float8`;

/**
 * The `from` and `where` of a sheet's updates: findings `t`, their items `i` and live records `r`. An undecided change
 * to a fact has lapsed once its cell says something else.
 */
export function updatesWhere(sql: Sql, {sheet, packs}: UpdatesOf, query: UpdateQuery): Fragment {
  const {ids, recordIds, states, kinds, labels, since, decidedSince, search = '', after} = query;
  const among = (column: Fragment, values: readonly string[] | undefined): Fragment =>
    values ? sql`and ${column} = any(${[...values]}::text[])` : sql``;
  const patterns = (search.match(/\S+/g) ?? []).map(word => `%${word.replace(/[\\%_]/g, '\\$&')}%`);
  return sql`
    from findings t join items i on i.id = t.item_id join records r on r.id = t.record_id
    where t.sheet_id = ${sheet.id} and r.archived_at is null
      and t.pack_key = any(${updatePacks(packs).map(({key}) => key)}::text[])
      and (t.pack_key <> ${FACT_CHANGES.key} or t.state <> 'pending' or not i.details ? 'fact'
        or coalesce(r.cells->>(i.details->'fact'->>'columnId'), '') = i.details->'fact'->>'before')
      ${among(sql`t.id`, ids)} ${among(sql`t.record_id`, recordIds)} ${among(sql`t.state`, states)}
      ${among(kindOf(sql), kinds)} ${among(labelOf(sql), labels)}
      ${since === undefined ? sql`` : sql`and t.first_seen_at >= ${timestamp(sql, since)}`}
      ${decidedSince === undefined ? sql`` : sql`and t.decided_at >= ${timestamp(sql, decidedSince)}`}
      ${patterns.length > 0 ? sql`and concat_ws(' ', i.title, i.excerpt, i.publisher, t.note) ilike all(${patterns}::text[])` : sql``}
      ${after ? sql`and (t.first_seen_at, t.id) < (select first_seen_at, id from findings where id = ${after})` : sql``}`;
}

/** A sheet's stories, changed pages and changed facts, the last found first. The caller has checked the workspace. */
export async function listUpdates(sql: Sql, of: UpdatesOf, query: UpdateQuery = {}): Promise<Update[]> {
  const rows = await sql<Update[]>`
    select t.id, t.record_id as "recordId", ${kindOf(sql)} as kind, ${labelOf(sql)} as label, i.title, i.url, i.excerpt,
      i.publisher, coalesce(i.content_type like 'official%' and not ${isPost(sql)}, false) as "isOwn",
      (select count(distinct url)::int from items where finding_id = t.id and copy_of is not null) as copies,
      ${inMs(sql, sql`i.published_at`)} as "publishedAt", i.details @> '{"dated": "month"}' as "isMonthOnly",
      ${inMs(sql, sql`(i.details->>'closesAt')::timestamptz`)} as "closesAt",
      ${inMs(sql, sql`t.first_seen_at`)} as "firstSeenAt", t.state, t.decided_by as "decidedBy",
      ${inMs(sql, sql`t.decided_at`)} as "decidedAt", t.rule, ${inMs(sql, sql`t.deferred_at`)} as "deferredAt", t.note,
      coalesce(i.details->'passages', '[]') as passages, i.details->'fact' as fact
    ${updatesWhere(sql, of, query)}
    order by t.first_seen_at desc, t.id desc limit ${query.limit ?? null}`;
  return [...rows];
}
