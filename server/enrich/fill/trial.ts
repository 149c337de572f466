import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {endedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Trial} from '../../../zero-schema/enrich/fill/offer.ts';
import {TRIAL_ROWS} from '../../../zero-schema/enrich/fill/offer.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

const CONSIDERED = 64;
const SPREAD = 2000;

/** Records from all over a sheet, among which a trial looks first. Undefined if the sheet has no more than that. */
export async function spreadOfRows(sql: Sql, sheetId: string): Promise<string[] | undefined> {
  const live = () => sql`select id, position from records where sheet_id = ${sheetId} and archived_at is null`;
  if ((await sql`${live()} order by position, id offset ${SPREAD} limit 1`).length === 0) return undefined;
  const rows = await sql<{id: string}[]>`
    select distinct next.id
    from (select min(position) as first, max(position) as last from records where sheet_id = ${sheetId}) ends,
      generate_series(0, ${SPREAD - 1}::int) n,
      lateral (${live()} and position >= first + (last - first) * n / ${SPREAD}::int order by position, id limit 1) next`;
  return rows.map(({id}) => id);
}

/** What makes a site read differently from the next. */
function traitsOf(website: string): string[] {
  const site = parseWebsite(website);
  if (site.kind !== 'address') return [site.kind];
  return [
    site.host,
    site.host.slice(site.host.lastIndexOf('.')),
    new URL(site.url).pathname === '/' ? 'root' : 'inner page',
  ];
}

/** One row from each stretch of the sheet: the one whose website is least like those chosen so far. */
export async function variedRows(sql: Sql, sheet: Sheet, recordIds: readonly string[]): Promise<string[]> {
  if (recordIds.length <= TRIAL_ROWS) return [...recordIds];
  const count = Math.min(CONSIDERED, recordIds.length);
  const spread = Array.from({length: count}, (_, at) => recordIds[Math.floor((at * recordIds.length) / count)] ?? '');
  const rows = await sql<{id: string; website: string}[]>`
    select id, coalesce(cells->>${sheet.websiteColumnId ?? ''}::text, '') as website from records
    where id = any(${spread}::text[]) order by position, id`;
  const seen = new Set<string>();
  const novelty = ({website}: {website: string}): number => traitsOf(website).filter(trait => !seen.has(trait)).length;
  return [...Map.groupBy(rows, (_, at) => Math.floor((at * TRIAL_ROWS) / rows.length)).values()].map(stretch => {
    const chosen = stretch.reduce((best, row) => (novelty(row) > novelty(best) ? row : best));
    for (const trait of traitsOf(chosen.website)) seen.add(trait);
    return chosen.id;
  });
}

export async function describeTrial(scope: ServerScope, batchId: string): Promise<Trial> {
  const {sql} = scope;
  const batch = await getRow(scope, 'batches', batchId, 'trial');
  const rows = await sql<{id: string}[]>`
    select record_id as id from batch_rows where batch_id = ${batchId} order by position limit ${TRIAL_ROWS}`;
  const packs = await sql<(Trial['packs'][string] & {key: string})[]>`
    select pack_key as key, count(distinct record_id) filter (where finished_at is not null)::int as tried,
      count(distinct record_id) filter (where status = 'found')::int as found,
      mode() within group (order by reason) filter (where status in ('error', 'rate_limited')) as problem,
      (select coalesce(i.value, i.url) from findings t join items i on i.id = t.item_id
        where t.record_id = any(${rows.map(({id}) => id)}::text[]) and t.pack_key = f.pack_key and t.state <> 'discarded'
          and t.fire_id in (select id from fires where batch_id = ${batchId} and record_id = t.record_id)
        order by i.confidence desc, i.id limit 1) as example
    from fires f where batch_id = ${batchId} group by pack_key`;
  return {
    isOver: batch.status !== 'running',
    recordIds: rows.map(({id}) => id),
    ended: endedRows(batch),
    ms: (batch.finishedAt ?? scope.now) - batch.createdAt,
    packs: Object.fromEntries(packs.map(({key, ...result}) => [key, result])),
  };
}
