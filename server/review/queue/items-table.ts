import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import type {FilterContext} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import type {Services} from '../../core/services.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';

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
] as const;

type ItemRow = {recordId: string} & Record<(typeof ITEM_HEADERS)[number], string | number | null>;

const RECORDS_A_PAGE = 100;
const UTC_SECONDS = 'YYYY-MM-DD"T"HH24:MI:SS"Z"';

/**
 * One row an item, for the records that pass a filter, in the sheet's order. It has every item of a record's current
 * runs, and those of earlier runs that were decided. A syndicated copy is listed beside the item that it copies.
 */
export function itemsTable(
  {sql}: Services,
  context: FilterContext,
  filter: Filter,
  bundleKey: string,
): {headers: string[]; pages: AsyncIterable<string[][]>} {
  const {sheet, columns, packs} = context;
  const bundle = bundlesOf(packs).find(({key}) => key === bundleKey);
  if (!bundle) throw new Refusal('not-found', 'There is no such pack or bundle.');
  const [keys, names] = [bundle.packs.map(({key}) => key), bundle.packs.map(({name}) => name)];
  const identity = [sheet.nameColumnId, sheet.websiteColumnId].map(id => columns.find(column => column.id === id)?.id);

  const itemsOf = (recordIds: string[]): Promise<ItemRow[]> => sql<ItemRow[]>`
    select i.record_id as "recordId", p.name as "Category",
      case when t.seen and t.state = 'pending' then 'seen before' else t.state end as "State",
      i.title as "Title", i.url as "URL",
      coalesce(i.publisher, substring(i.url from '^https?://(?:www[.])?([^/?#]+)')) as "Source",
      to_char(i.published_at at time zone 'UTC', 'YYYY-MM-DD') as "Date",
      case when t.state <> 'pending' then coalesce('Rule: ' || e.rule, m.name, 'Winnow') end as "Reviewer",
      case when t.state <> 'pending' then to_char(t.decided_at at time zone 'UTC', ${UTC_SECONDS}) end as "Decided at",
      t.note as "Note", t.reason as "Discard reason", t.bucket as "Context bucket", i.confidence as "Confidence",
      i.relevance as "Relevance", i.content_type as "Content type", i.excerpt as "Excerpt",
      (select string_agg(url, e'\n' order by url) from items where copy_of = i.id) as "Copies",
      i.connector as "Connector", r.number as "Run",
      to_char(r.finalized_at at time zone 'UTC', ${UTC_SECONDS}) as "Finalized at"
    from items i
    join unnest(${keys}::text[], ${names}::text[]) with ordinality as p (key, name, place) on p.key = i.pack_key
    join triage t on t.id = i.id
    join runs r on r.id = i.run_id
    left join members m on m.id = t.decided_by
    left join events e on e.id = t.event_id
    where i.record_id = any(${recordIds}::text[]) and (t.state <> 'pending' or t.note is not null or not exists (
      select from runs where record_id = r.record_id and pack_key = r.pack_key and number > r.number))
    order by p.place, r.number desc, i.published_at desc nulls last, i.confidence desc, i.id`;

  async function* pages(): AsyncGenerator<string[][]> {
    for await (const rows of scanRecords(sql, context, filter)) {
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
  return {headers: ['Organisation', 'Website', ...ITEM_HEADERS], pages: pages()};
}
