import type {ConversationResult} from '../../../connectors/http/converse.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {keepSnapshot} from '../pages/snapshots.ts';
import {readsSites} from './visits.ts';

export const RECEIPTS_KEPT = 10;

/** Keeps the last few receipts of a record, pack and connector, and every one behind something a person kept. */
async function pruneReceipts(sql: Sql, fire: Fire): Promise<void> {
  await sql`
    delete from receipts where id in (
      select id from fires
      where record_id = ${fire.recordId} and pack_key = ${fire.packKey} and step_id = ${fire.stepId}
      order by created_at desc offset ${RECEIPTS_KEPT}
    ) and not exists (
      select from items i join findings t on t.id = i.finding_id
      where i.fire_id = receipts.id and t.state in ('canonical', 'context')
    )`;
}

export async function storeReceipt(
  sql: Sql,
  fire: Fire,
  result: ConversationResult,
  moreNotes: string[],
): Promise<void> {
  const {interpretation, exchanges, bodies, ms} = result;
  const notes = [...(interpretation.notes ?? []), ...moreNotes];
  await sql`
    insert into receipts (id, workspace_id, exchanges, notes, facts, ms)
    values (${fire.id}, ${fire.workspaceId}, ${jsonb(sql, exchanges)}, ${jsonb(sql, notes)},
      ${jsonb(sql, interpretation.facts ?? {})}, ${ms})`;
  const whole: {fire_id: string; position: number; snapshot_id: string; kept: boolean}[] = [];
  for (const [position, body] of bodies.entries()) {
    const snapshotId = body && (await keepSnapshot(sql, fire.workspaceId, body));
    if (snapshotId)
      whole.push({fire_id: fire.id, position, snapshot_id: snapshotId, kept: !readsSites(fire.connector)});
  }
  if (whole.length > 0) await sql`insert into reply_bodies ${sql(whole)}`;
  await pruneReceipts(sql, fire);
}

export async function findReplyBody(
  sql: Sql,
  {workspaceId, fireId, position}: {workspaceId: string; fireId: string; position: number},
): Promise<Buffer | undefined> {
  const [reply] = await sql<{body: Buffer}[]>`
    select body from reply_bodies b join snapshots s on s.id = b.snapshot_id join receipts r on r.id = b.fire_id
    where r.id = ${fireId} and r.workspace_id = ${workspaceId} and b.position = ${position}`;
  return reply?.body;
}
