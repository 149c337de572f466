import {jsonb, type Sql} from '../../core/database/sql.ts';

/** `columnIds` has the sheet's column for each of the file's. */
export type ImportTarget = {sheetId: string; workspaceId: string; columnIds: string[]};

/** Writes the rows that follow the first `done`. */
export async function insertRows(sql: Sql, target: ImportTarget, done: number, rows: string[][]): Promise<void> {
  const {sheetId, workspaceId, columnIds} = target;
  const records = rows.map(row => {
    const cells: Record<string, string> = {};
    for (const [index, id] of columnIds.entries()) if (row[index]) cells[id] = row[index];
    return cells;
  });
  // A record's id comes from its row number, so a chunk written twice after a crash changes nothing.
  await sql`
    insert into records (id, workspace_id, sheet_id, position, cells)
    select ${sheetId}::text || '-' || (${done} + n), ${workspaceId}, ${sheetId}, ${done} + n, cells
    from jsonb_array_elements(${jsonb(sql, records)}) with ordinality as listed (cells, n)
    on conflict do nothing`;
}
