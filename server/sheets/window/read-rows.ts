import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {partsRead, type Reading, type ReadRow} from '../../../zero-schema/sheets/filters/reading.ts';
import type {CellSource} from '../../../zero-schema/sheets/records/cell.ts';
import type {Row} from '../../../zero-schema/sheets/records/window.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {readAhead} from '../../core/database/read-ahead.ts';
import type {Sql} from '../../core/database/sql.ts';

const NOTHING = Object.freeze({});
const joined = (bundles: PackStates[] | null): PackStates => (bundles ? Object.assign({}, ...bundles) : NOTHING);

/** Those of the records that are live in the sheet, whole, in the sheet's order. */
export async function readRows(sql: Sql, sheetId: string, ids: readonly string[]): Promise<Row[]> {
  if (ids.length === 0) return [];
  const found = await sql<(SheetRecord & {states: PackStates[] | null})[]>`
    with found as materialized (select * from records where id = any(${ids}::text[]))
    select id, workspace_id as "workspaceId", sheet_id as "sheetId", position, cells, sources,
      assignee_id as "assigneeId", merged_into as "mergedInto", null as "archivedAt",
      (select json_agg(packs order by s.id) from pulse_states s where record_id = r.id) as states
    from found r where sheet_id = ${sheetId} and archived_at is null order by position, id`;
  return found.map(({states, ...record}) => ({id: record.id, record, states: joined(states)}));
}

/** A page of this many cells takes some milliseconds to read. A row's states weigh as much as forty. */
const PAGE_CELLS = 40_000;

export type ScannedRow = ReadRow & {position: number};

/** The sheet's live records in order, a page at a time, each with no more than the readings look at. */
export function scanFor(sql: Sql, sheetId: string, readings: readonly Reading[]): AsyncGenerator<ScannedRow[]> {
  const {cells, sources, bundleKeys} = partsRead(readings);
  const limit = Math.ceil(PAGE_CELLS / (4 + cells.length + (bundleKeys.length > 0 ? 40 : 0)));
  const states =
    bundleKeys.length === 0
      ? sql`null`
      : sql`(select json_agg(packs) from pulse_states where record_id = r.id and bundle_key = any(${bundleKeys}::text[]))`;
  const parts = [
    ...cells.map(id => sql`, cells->>${id}::text`),
    ...sources.map(id => sql`, (sources->${id}::text) - 'evidence'`),
  ].reduce((all, part) => sql`${all} ${part}`, sql``);
  type Values = [id: string, position: number, assigneeId: string | null, states: PackStates[] | null, ...unknown[]];
  const pageAfter = async (last?: Values): Promise<Values[]> =>
    (await sql`
      select id, position, assignee_id, ${states} ${parts} from records r
      where sheet_id = ${sheetId} and archived_at is null
        ${last ? sql`and (position, id) > (${last[1]}::float8, ${last[0]})` : sql``}
      order by position, id limit ${limit}`.values()) as unknown[] as Values[];

  function named<Value>(values: Values, ids: readonly string[], from: number): Record<string, Value> {
    let all: Record<string, Value> | undefined;
    for (let index = 0; index < ids.length; index++) {
      if (values[from + index] === null) continue;
      all ??= {};
      all[ids[index] ?? ''] = values[from + index] as Value;
    }
    return all ?? NOTHING;
  }
  const rowOf = (values: Values): ScannedRow => ({
    position: values[1],
    states: joined(values[3]),
    record: {
      id: values[0],
      assigneeId: values[2],
      cells: named<string>(values, cells, 4),
      sources: named<CellSource>(values, sources, 4 + cells.length),
    },
  });

  async function* pages(): AsyncGenerator<ScannedRow[]> {
    for (let page = await pageAfter(); page.length > 0; page = await pageAfter(page.at(-1))) {
      yield page.map(rowOf);
      if (page.length < limit) return;
    }
  }
  return readAhead(pages());
}
