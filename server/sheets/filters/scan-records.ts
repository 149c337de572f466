import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {
  compileFilter,
  compileTests,
  type FilterContext,
  type FilterRow,
} from '../../../zero-schema/sheets/filters/evaluate.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {partsRead} from '../../../zero-schema/sheets/filters/reading.ts';
import {getColumns, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {PackStates} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';

export const PAGE_ROWS = 2000;
/** Each page sends the chosen records' ids again, so many of them are better found by reading the sheet. */
const MOST_LOOKED_UP = 10_000;

export async function getFilterContext(scope: Reader, sheetId: string): Promise<FilterContext> {
  return {
    sheet: await getSheet(scope, sheetId),
    columns: await getColumns(scope, sheetId),
    packs: await getPacks(scope),
  };
}

/** The columns that neither the filter nor the caller reads. */
function unreadColumns({columns}: FilterContext, read: readonly string[]): string[] {
  return columns.flatMap(({id}) => (read.includes(id) ? [] : id));
}

type Scanned = SheetRecord & {states: PackStates[] | null};

/**
 * The sheet's live records that pass a filter, in order and a page at a time. Each has the pulse states of the
 * bundles that the filter reads, and of any in `alsoBundles`. With `after`, it starts after that record. With
 * `onlyColumns`, other cells may be left out.
 */
export async function* scanRecords(
  sql: Sql,
  context: FilterContext,
  filter: Filter,
  alsoBundles: readonly string[] = [],
  after?: Pick<SheetRecord, 'id' | 'position'>,
  onlyColumns?: readonly string[],
): AsyncGenerator<FilterRow[]> {
  const passes = compileFilter(filter, context);
  const read = partsRead(compileTests(filter, context).map(({reading}) => reading));
  const bundleKeys = [...read.bundleKeys, ...alsoBundles];
  const states = () =>
    bundleKeys.length === 0
      ? sql`null`
      : sql`(select jsonb_agg(packs) from pulse_states where record_id = r.id and bundle_key = any(${bundleKeys}::text[]))`;
  const unread = onlyColumns ? unreadColumns(context, [...read.cells, ...onlyColumns]) : [];
  const chosen = filter.filter(condition => condition.kind === 'records').find(({not}) => !not)?.ids;
  let last = after;
  do {
    const page: Scanned[] = await sql<Scanned[]>`
      select id, workspace_id as "workspaceId", sheet_id as "sheetId", position, sources,
        ${unread.length > 0 ? sql`cells - ${unread}::text[]` : sql`cells`} as cells,
        assignee_id as "assigneeId", merged_into as "mergedInto", null as "archivedAt", ${states()} as states
      from records r
      where sheet_id = ${context.sheet.id} and archived_at is null
        ${chosen && chosen.length <= MOST_LOOKED_UP ? sql`and id = any(${chosen}::text[])` : sql``}
        ${last ? sql`and (position, id) > (${last.position}::float8, ${last.id})` : sql``}
      order by position, id limit ${PAGE_ROWS}`;
    yield page.map(({states, ...record}) => ({record, states: Object.assign({}, ...(states ?? []))})).filter(passes);
    last = page[PAGE_ROWS - 1];
  } while (last);
}

export async function matchingRows(...scan: Parameters<typeof scanRecords>): Promise<FilterRow[]> {
  const rows: FilterRow[] = [];
  for await (const page of scanRecords(...scan)) rows.push(...page);
  return rows;
}
