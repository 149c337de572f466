import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

/** A read that belongs to no sheet, such as an opened link, follows any of the workspace's samples. */
export async function isMonthLater(sql: Sql, place: {workspaceId: string; sheetId?: string | null}): Promise<boolean> {
  const later = await sql`
    select from later_samples where workspace_id = ${place.workspaceId} and id = coalesce(${place.sheetId ?? null}, id)`;
  return later.length > 0;
}

export async function moveSampleWeb(scope: ServerScope, sheetId: string, later: boolean): Promise<void> {
  const {sql, journal} = scope;
  const {isSample, workspaceId} = await openSheet(scope, sheetId);
  if (!isSample) throw new Refusal('invalid', 'Only the sample can be moved a month on.');
  if (later) await sql`insert into later_samples values (${sheetId}, ${workspaceId}) on conflict do nothing`;
  else await sql`delete from later_samples where id = ${sheetId}`;
  await sql`delete from shared_reads where snapshot_id in (select id from snapshots where workspace_id = ${workspaceId})`;
  journal.summary = later ? 'moved the sample a month on' : 'moved the sample back a month';
}
