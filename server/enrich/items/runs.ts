import {randomId} from '../../../zero-schema/core/ids.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {Sql} from '../../core/database/sql.ts';

/** Begins a record's next run of a pack. The caller holds the record's lock and refreshes its pulse state. */
export async function startRun(
  sql: Sql,
  record: SheetRecord,
  packKey: string,
  website: string | null,
): Promise<string> {
  const id = randomId();
  await sql`
    insert into runs (id, workspace_id, sheet_id, record_id, pack_key, website, number)
    select ${id}, ${record.workspaceId}, ${record.sheetId}, ${record.id}, ${packKey}, ${website},
      coalesce(max(number), 0) + 1
    from runs where record_id = ${record.id} and pack_key = ${packKey}`;
  return id;
}
