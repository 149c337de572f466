import type postgres from 'postgres';
import type {Sql} from '../../core/database/sql.ts';

// Erasing reads the database's own catalogue, so a new table needs no code here. A row belongs to a record or a sheet
// if it has its `record_id` or `sheet_id`, or refers by a foreign key to a row that belongs to it.

type Table = {
  name: string;
  /** Each column's type, by its name. */
  columns: Record<string, string>;
  key: string[];
  /** The foreign keys that point at it. */
  children: {table: string; columns: string[]; to: string[]}[];
};
export type Tables = ReadonlyMap<string, Table>;

export type Where = () => postgres.PendingQuery<postgres.Row[]>;
export type Rows = {table: Table; where: Where};

export async function readTables(sql: Sql): Promise<Tables> {
  const named = (table: string, numbers: string) => sql`
    array(select attname::text from unnest(${sql(numbers)}) with ordinality as listed (number, n)
      join pg_attribute on attrelid = ${sql(table)} and attnum = number order by n)`;
  const tables = await sql<Table[]>`
    select relname as name,
      (select json_object_agg(attname, atttypid::regtype::text) from pg_attribute
        where attrelid = t.oid and attnum > 0 and not attisdropped and attgenerated = '') as columns,
      coalesce((select ${named('conrelid', 'conkey')} from pg_constraint where conrelid = t.oid and contype = 'p'), '{}') as key,
      (select coalesce(json_agg(json_build_object('table', conrelid::regclass::text,
          'columns', ${named('conrelid', 'conkey')}, 'to', ${named('confrelid', 'confkey')})), '[]')
        from pg_constraint where confrelid = t.oid and contype = 'f' and confdeltype <> 'n') as children
    from pg_class t where relnamespace = 'public'::regnamespace and relkind = 'r' order by relname`;
  return new Map(tables.map(table => [table.name, table]));
}

/** Some rows and all that refer to them, in an order in which they can be deleted. */
export function withDependants(sql: Sql, tables: Tables, rows: Rows, path: readonly string[] = []): Rows[] {
  const {table, where} = rows;
  const below = table.children.flatMap(child => {
    const childTable = tables.get(child.table);
    if (!childTable || [...path, table.name].includes(child.table)) return [];
    const refers: Where = () =>
      sql`(${sql(child.columns)}) in (select ${sql(child.to)} from ${sql(table.name)} where ${where()})`;
    return withDependants(sql, tables, {table: childTable, where: refers}, [...path, table.name]);
  });
  return [...below, rows];
}

export function rowsOf(sql: Sql, tables: Tables, name: string, where: Where): Rows[] {
  const table = tables.get(name);
  return table ? withDependants(sql, tables, {table, where}) : [];
}

/** What was spent still counts against the monthly cap. */
const OUTLIVES = 'ledger';

/** Everything that belongs to some records or sheets, and last those themselves. */
export function belongingTo(sql: Sql, tables: Tables, owner: 'record' | 'sheet', ids: readonly string[]): Rows[] {
  const among =
    (column: string): Where =>
    () =>
      sql`${sql(column)} = any(${[...ids]}::text[])`;
  const column = `${owner}_id`;
  const referring = new Set(
    tables.get(`${owner}s`)?.children.flatMap(child => (child.columns[0] === column ? child.table : [])),
  );
  const loose = [...tables.values()].filter(
    ({name, columns}) => column in columns && name !== OUTLIVES && !referring.has(name),
  );
  return [
    ...loose.flatMap(({name}) => rowsOf(sql, tables, name, among(column))),
    ...rowsOf(sql, tables, `${owner}s`, among('id')),
  ];
}
