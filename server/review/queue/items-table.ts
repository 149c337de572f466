import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {idColumnOf} from '../../../zero-schema/sheets/export/id-column.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {readAhead} from '../../core/database/read-ahead.ts';
import type {Services} from '../../core/services.ts';
import type {ExportPlan} from '../../sheets/export/export-rows.ts';
import {followRecords} from '../../sheets/filters/follow-records.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import type {PagedTable} from '../../sheets/tables/write-table.ts';

/** Each names a column of the query below. */
const ITEM_HEADERS = [
  'Category',
  'State',
  'Title',
  'URL',
  'Source',
  'Date',
  'Reviewer',
  'Decided at',
  'Note',
  'Discard reason',
  'Context bucket',
  'Confidence',
  'Relevance',
  'Content type',
  'Excerpt',
  'Copies',
  'Connector',
  'Run',
  'Finalized at',
  'First seen',
  'Last seen',
] as const;

type ItemRow = {recordId: string} & Record<(typeof ITEM_HEADERS)[number], string | number | null>;

const RECORDS_A_PAGE = 100;
const UTC_SECONDS = 'YYYY-MM-DD"T"HH24:MI:SS"Z"';

/**
 * One row a finding, as it stands, for the records that pass a filter, in the sheet's order. With `states`, only those
 * in one of them. A syndicated copy is listed beside the item that it copies.
 */
export function itemsTable(
  {sql}: Services,
  {context, request: {filter, states}, records: size}: ExportPlan,
  bundleKey: string,
): PagedTable {
  const {sheet, columns, packs} = context;
  const bundle = bundlesOf(packs).find(({key}) => key === bundleKey);
  if (!bundle) throw new Refusal('not-found', 'There is no such pack or bundle.');
  const [keys, names] = [bundle.packs.map(({key}) => key), bundle.packs.map(({name}) => name)];
  const idColumn = idColumnOf(context);
  const named = [sheet.nameColumnId, sheet.websiteColumnId].map(id => columns.find(column => column.id === id)?.id);
  const identity = idColumn ? [idColumn.id, ...named] : named;

  const itemsOf = (recordIds: string[]): Promise<ItemRow[]> => sql<ItemRow[]>`
    select t.record_id as "recordId", p.name as "Category",
      shown.state as "State",
      i.title as "Title", i.url as "URL",
      coalesce(i.publisher, substring(i.url from '^https?://(?:www[.])?([^/?#]+)')) as "Source",
      to_char(i.published_at at time zone 'UTC', 'YYYY-MM-DD') as "Date",
      case when t.state <> 'pending' then coalesce('Rule: ' || t.rule, m.name, 'Winnow') end as "Reviewer",
      case when t.state <> 'pending' then to_char(t.decided_at at time zone 'UTC', ${UTC_SECONDS}) end as "Decided at",
      t.note as "Note", t.reason as "Discard reason", t.bucket as "Context bucket", i.confidence as "Confidence",
      i.relevance as "Relevance", i.content_type as "Content type", i.excerpt as "Excerpt",
      (select string_agg(distinct url, e'\n' order by url) from items where finding_id = t.id and copy_of is not null) as "Copies",
      i.connector as "Connector", r.number as "Run",
      to_char(r.finalized_at at time zone 'UTC', ${UTC_SECONDS}) as "Finalized at",
      to_char(t.first_seen_at at time zone 'UTC', ${UTC_SECONDS}) as "First seen",
      to_char(t.last_seen_at at time zone 'UTC', ${UTC_SECONDS}) as "Last seen"
    from findings t
    join unnest(${keys}::text[], ${names}::text[]) with ordinality as p (key, name, place) on p.key = t.pack_key
    join items i on i.id = t.item_id
    join runs r on r.id = t.run_id
    left join members m on m.id = t.decided_by
    cross join lateral (
      select case when t.state = 'pending' and t.deferred_at is not null then 'deferred' else t.state end as state
    ) shown
    where t.record_id = any(${recordIds}::text[]) ${states ? sql`and shown.state = any(${[...states]}::text[])` : sql``}
    order by p.place, r.number desc, i.published_at desc nulls last, i.confidence desc, i.id`;

  const read = identity.filter(id => id !== undefined);
  const scan = followRecords(readAhead(scanRecords(sql, context, filter, [], undefined, read)), size);
  async function* pages(): AsyncGenerator<string[][]> {
    for await (const scanned of scan) {
      const found = await sql<{id: string}[]>`
        select distinct record_id as id from findings
        where record_id = any(${scanned.map(({record}) => record.id)}::text[]) and pack_key = any(${keys}::text[])`;
      const withItems = new Set(found.map(({id}) => id));
      const rows = scanned.filter(({record}) => withItems.has(record.id));
      for (let start = 0; start < rows.length; start += RECORDS_A_PAGE) {
        const records = rows.slice(start, start + RECORDS_A_PAGE).map(({record}) => record);
        const byRecord = Map.groupBy(await itemsOf(records.map(({id}) => id)), item => item.recordId);
        yield records.flatMap(record =>
          (byRecord.get(record.id) ?? []).map(item => [
            ...identity.map(id => cellText(record, id)),
            ...ITEM_HEADERS.map(header => String(item[header] ?? '')),
          ]),
        );
      }
    }
  }
  async function mostRows(): Promise<number> {
    const [{count}] = await sql<[{count: number}]>`
      select count(*)::int from findings where sheet_id = ${sheet.id} and pack_key = any(${keys}::text[])`;
    return count;
  }
  const headers = [...(idColumn ? [idColumn.name] : []), 'Organisation', 'Website', ...ITEM_HEADERS];
  return {headers, pages: pages(), mostRows};
}
