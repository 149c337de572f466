import {randomId} from '../../../zero-schema/core/ids.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {jointly} from '../../core/database/jointly.ts';
import type {Sql} from '../../core/database/sql.ts';
import {jsonb} from '../../core/database/sql.ts';

const insertRun = jointly(
  (sql, runs: {id: string; recordId: string; packKey: string; website: string | null}[]) => sql`
    insert into runs (id, workspace_id, sheet_id, record_id, pack_key, website, number)
    select n.id, r.workspace_id, r.sheet_id, r.id, "packKey", n.website,
      (select coalesce(max(number), 0) + 1 from runs where record_id = r.id and pack_key = "packKey")
    from jsonb_to_recordset(${jsonb(sql, runs)}) as n (id text, "recordId" text, "packKey" text, website text),
      lateral (select id, workspace_id, sheet_id from records where id = "recordId" limit 1) r`,
);

/** Begins a record's next run of a pack. The caller holds the record's lock and refreshes its pulse state. */
export async function startRun(
  sql: Sql,
  record: SheetRecord,
  packKey: string,
  website: string | null,
): Promise<string> {
  const id = randomId();
  await insertRun(sql, {id, recordId: record.id, packKey, website});
  return id;
}
