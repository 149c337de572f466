import type {Json, JsonObject} from '../../../zero-schema/core/json.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {type Gone, purge} from './purge.ts';
import {belongingTo, type Rows, rowsOf, type Tables, type Where, withDependants} from './tables.ts';
import {Traces} from './traces.ts';

const PAGE_ROWS = 200;

/** People wrote these to set the work up. They lose a record's id, and keep their words. */
const SET_UP = new Set([
  'sheets',
  'columns',
  'views',
  'export_profiles',
  'workflows',
  'briefs',
  'source_pools',
  'versions',
]);
/** A row of these that points at a record is about it, and goes whole. */
const ABOUT_ONE = new Set(['chat_turns', 'chat_cards', 'notices', 'queue_leases']);
/** `scrubEvents` sees to these. */
const HISTORY = new Set(['events', 'changes', 'undo_steps']);

const TEXTS = new Set(['text', 'text[]', 'jsonb']);

/** Drops or rewrites those of some rows that have traces. It looks again under a lock, as others may be writing. */
async function scrubRows(sql: Sql, tables: Tables, {table, where}: Rows, traces: Traces, gone: Gone): Promise<void> {
  const {name, key} = table;
  const goesWhole = ABOUT_ONE.has(name);
  const columns = Object.keys(table.columns).filter(
    column =>
      TEXTS.has(table.columns[column] ?? '') && (goesWhole || !(key.includes(column) || column.endsWith('_id'))),
  );
  if (columns.length === 0) return;
  const identity = key.length > 0 ? key : ['ctid'];
  const found: JsonObject[] = [];
  const everyRow = sql<
    JsonObject[]
  >`select ${sql([...new Set([...identity, ...columns])])} from ${sql(name)} where ${where()}`;
  for await (const page of everyRow.cursor(PAGE_ROWS))
    found.push(...page.filter(row => columns.some(column => traces.isIn(row[column]))));

  for (const each of found) {
    const isIt: Where = () =>
      identity.reduce((all, column) => sql`${all} and ${sql(column)} = ${String(each[column])}`, sql`true`);
    const [row] = await sql<JsonObject[]>`select ${sql(columns)} from ${sql(name)} where ${isIt()} for update`;
    if (!row) continue;
    if (goesWhole && traces.points(row)) {
      await purge(sql, withDependants(sql, tables, {table, where: isIt}), gone);
      continue;
    }
    const changed = columns.filter(column => traces.isIn(row[column]));
    const values = Object.fromEntries(changed.map(column => [column, traces.without(row[column] as Json)]));
    if (changed.length > 0)
      await sql`
        update ${sql(name)} set (${sql(changed)}) = (
          select ${sql(changed)} from jsonb_populate_record(null::${sql(name)}, ${jsonb(sql, values)}))
        where ${isIt()}`;
  }
}

/** Takes erased records out of all that belongs to their sheet as a whole. Other records' own data is left alone. */
export async function scrubSheet(
  sql: Sql,
  tables: Tables,
  sheetId: string,
  gone: Gone,
  values: string[],
): Promise<void> {
  const ofRecords = new Set(belongingTo(sql, tables, 'record', []).map(({table}) => table.name));
  const [links, all] = [new Traces(gone.ids), new Traces(gone.ids, values)];
  // A batch has a `record_id` only when it is a single fire.
  ofRecords.delete('batch_backlog');
  const ledger = tables.get('ledger');
  const rows = [
    ...belongingTo(sql, tables, 'sheet', [sheetId]),
    ...(ledger ? [{table: ledger, where: () => sql`sheet_id = ${sheetId}`}] : []),
  ];
  for (const each of rows) {
    const {name} = each.table;
    if (!ofRecords.has(name) && !HISTORY.has(name))
      await scrubRows(sql, tables, each, SET_UP.has(name) ? links : all, gone);
  }
}

/** A notice names its sheet only in its link. */
export async function scrubNotices(sql: Sql, tables: Tables, sheet: Sheet, traces: Traces, gone: Gone): Promise<void> {
  const where = () => sql`workspace_id = ${sheet.workspaceId} and strpos(link, ${sheet.id}) > 0`;
  for (const rows of rowsOf(sql, tables, 'notices', where)) await scrubRows(sql, tables, rows, traces, gone);
}
