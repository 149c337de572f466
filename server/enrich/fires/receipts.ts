import type {ConversationResult} from '../../../connectors/http/converse.ts';
import type {Fire, Receipt} from '../../../zero-schema/schema.ts';
import {jointly} from '../../core/database/jointly.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {keepSnapshot} from '../pages/snapshots.ts';
import {readsSites} from './visits.ts';

export const RECEIPTS_KEPT = 10;

/** Keeps the last few receipts of a record, pack and connector, and every one behind something a person kept. */
const pruneReceipts = (sql: Sql, fireIds: string[]): Promise<unknown> => sql`
  delete from receipts where id = any(array(
    select old.id from fires f, lateral (
      select id from fires where record_id = f.record_id and pack_key = f.pack_key and step_id = f.step_id
      order by created_at desc offset ${RECEIPTS_KEPT}
    ) old where f.id = any(${fireIds}::text[])
  )) and not exists (
    select from items i join findings t on t.id = i.finding_id
    where i.fire_id = receipts.id and t.state in ('canonical', 'context')
  )`;

type WholeReply = {fireId: string; position: number; snapshotId: string; kept: boolean};

const insertReceipt = jointly(async (sql, all: {receipt: Receipt; whole: WholeReply[]}[]) => {
  const receipts = all.map(({receipt}) => receipt);
  const whole = all.flatMap(({whole}) => whole);
  await sql`
    insert into receipts (id, workspace_id, exchanges, notes, facts, ms)
    select * from jsonb_to_recordset(${jsonb(sql, receipts)})
      as r (id text, "workspaceId" text, exchanges jsonb, notes jsonb, facts jsonb, ms integer)`;
  await sql`
    insert into reply_bodies (fire_id, position, snapshot_id, kept)
    select * from jsonb_to_recordset(${jsonb(sql, whole)}) as w ("fireId" text, position integer, "snapshotId" text, kept boolean)`;
  await pruneReceipts(
    sql,
    receipts.map(({id}) => id),
  );
});

export async function storeReceipt(
  sql: Sql,
  fire: Fire,
  result: ConversationResult,
  moreNotes: string[],
): Promise<void> {
  const {interpretation, exchanges, bodies, ms} = result;
  const notes = [...(interpretation.notes ?? []), ...moreNotes];
  const {id, workspaceId, connector} = fire;
  const whole: WholeReply[] = [];
  for (const [position, body] of bodies.entries()) {
    const snapshotId = body && (await keepSnapshot(sql, workspaceId, body));
    if (snapshotId) whole.push({fireId: id, position, snapshotId, kept: !readsSites(connector)});
  }
  await insertReceipt(sql, {
    receipt: {id, workspaceId, exchanges, notes, facts: interpretation.facts ?? {}, ms},
    whole,
  });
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
