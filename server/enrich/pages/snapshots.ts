import {createHash} from 'node:crypto';
import {createSlots, UNLIMITED} from '../../../connectors/http/slots.ts';
import type {Sql} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';

/** Bodies that are known to be stored, so that one read is written once however many receipts show it. */
const stored = new WeakMap<Uint8Array, {workspaceId: string; id: string}>();

export const knowSnapshot = (workspaceId: string, body: Uint8Array, id: string): void =>
  void stored.set(body, {workspaceId, id});

/** A body takes some ten times its size on the way to Postgres, so large ones queue. */
const LARGE_BYTES = 1_000_000;
const oneAtATime = createSlots(1);

/** Stores a body once in a workspace, by its content, and gives its id. */
export async function keepSnapshot(sql: Sql, workspaceId: string, body: Uint8Array): Promise<string> {
  const known = stored.get(body);
  if (known?.workspaceId === workspaceId) return known.id;
  const id = createHash('sha256').update(workspaceId).update(body).digest('hex');
  const inTurn = body.length > LARGE_BYTES ? oneAtATime : UNLIMITED;
  await inTurn(
    async () => sql`
    insert into snapshots (id, workspace_id, body) values (${id}, ${workspaceId}, ${Buffer.from(body.buffer, body.byteOffset, body.length)})
    on conflict (id) do update set read_at = now() where snapshots.read_at < now() - interval '1 day'`,
  );
  knowSnapshot(workspaceId, body, id);
  return id;
}

/**
 * A page is kept for a week, and for as long as something points at it: a row of any table that references it, or the
 * receipt behind a finding that has not been discarded. A service's reply is kept with its receipt.
 */
export const sweepSnapshots = defineTask({
  name: 'forget_reads',
  schedule: '23 * * * *',
  async run(_: unknown, {services: {sql}}) {
    await sql`delete from shared_reads where claimed_at < now() - interval '1 hour'`;
    const holders = await sql<{table: string; column: string}[]>`
      select conrelid::regclass::text as table, attname as column
      from pg_constraint join pg_attribute on attrelid = conrelid and attnum = conkey[1]
      where confrelid = 'snapshots'::regclass and conrelid <> 'reply_bodies'::regclass`;
    let unheld = sql``;
    for (const {table, column} of holders) {
      unheld = sql`${unheld} and not exists (select from ${sql(table)} where ${sql(column)} = s.id)`;
    }
    await sql`
      delete from snapshots s where read_at < now() - interval '7 days'
        and not exists (
          select from reply_bodies b where b.snapshot_id = s.id and (b.kept or exists (
            select from findings t where t.fire_id = b.fire_id and t.state <> 'discarded')))
        ${unheld}`;
  },
});
