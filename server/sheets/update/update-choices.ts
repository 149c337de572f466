import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** How a sheet was last updated. `mapping` has a column's id, or "skip", by header. */
export type UpdateChoices = {keyColumnId: string | null; mapping: Map<string, string>};

export async function recallChoices(sql: Sql, sheetId: string): Promise<UpdateChoices> {
  const [stored] = await sql<{keyColumnId: string; mapping: Record<string, string>}[]>`
    select key_column_id as "keyColumnId", mapping from update_choices where sheet_id = ${sheetId}`;
  return {keyColumnId: stored?.keyColumnId ?? null, mapping: new Map(Object.entries(stored?.mapping ?? {}))};
}

/** Headers of earlier files stay remembered, since a sheet may be fed from several systems. */
export async function rememberChoices(
  {sql, actor}: ServerScope,
  sheetId: string,
  keyColumnId: string,
  mapping: readonly {header: string; to: string}[],
): Promise<void> {
  const byHeader = Object.fromEntries(mapping.map(({header, to}) => [header, to]));
  await sql`
    insert into update_choices (sheet_id, workspace_id, key_column_id, mapping)
    values (${sheetId}, ${actor.workspaceId}, ${keyColumnId}, ${jsonb(sql, byHeader)})
    on conflict (sheet_id) do update
      set key_column_id = excluded.key_column_id, mapping = update_choices.mapping || excluded.mapping`;
}
