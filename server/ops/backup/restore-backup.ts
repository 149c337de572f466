import {pipeline} from 'node:stream/promises';
import {runMigrations} from 'graphile-worker';
import postgres from 'postgres';
import type {Pause} from '../../../zero-schema/enrich/batches/progress.ts';
import {appliedMigrations, applyMigration, migrate} from '../../core/database/migrations.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {holdDeliveries} from '../../core/mail/deliveries.ts';
import type {Manifest, OnProgress} from './format.ts';
import {readManifest, readRows} from './read-backup.ts';

async function createTables(tx: Sql, {migrations}: Manifest): Promise<void> {
  for (const name of migrations) await applyMigration(tx, name);
}

async function load(tx: Sql, file: string, manifest: Manifest, onProgress?: OnProgress): Promise<void> {
  // The rows were consistent when they were saved. The locks and references would refuse them in this order.
  await tx`set session_replication_role = replica`;
  for (const {name} of manifest.tables) await tx`delete from ${tx(name)}`;
  for await (const {table, rows} of readRows(file, manifest, onProgress))
    await pipeline([rows], await tx`copy ${tx(table)} from stdin`.writable());
  const counters = await tx<{name: string; column: string; sequence: string}[]>`
    select table_name as name, column_name as column, pg_get_serial_sequence(quote_ident(table_name), column_name) as sequence
    from information_schema.columns
    where table_schema = 'public' and (is_identity = 'YES' or column_default like 'nextval%')`;
  for (const {name, column, sequence} of counters) {
    await tx`select setval(${sequence}::text::regclass, coalesce(max(${tx(column)}), 0) + 1, false) from ${tx(name)}`;
  }
  await tx`set session_replication_role = default`;
  await tx`
    select graphile_worker.add_job(task_identifier, payload, queue_name, run_at, max_attempts, key, priority)
    from jsonb_to_recordset(${jsonb(tx, manifest.jobs)}) as job (
      task_identifier text, payload json, queue_name text, run_at timestamptz, max_attempts int, key text, priority int)`;
}

const RESTORED: Pause = {
  kind: 'halted',
  reason: 'It was restored from a backup, and the Winnow that made the backup may have paid for these rows already.',
  advice: 'Resume it if you want them fired here.',
  fireId: null,
};

/** Paid work and mail that were waiting may have been done since the backup was made, so none of it starts by itself. */
async function holdPaidWork(sql: Sql): Promise<void> {
  await sql`
    update batches set status = 'paused', pause = ${jsonb(sql, RESTORED)}
    where status = 'running' and record_id is null and cap > 0`;
  await holdDeliveries(sql);
  // A single paid fire ends as one of unknown fate.
  await sql`
    with unsure as (
      update ledger set state = 'sent' where state = 'reserved' and batch_id is null returning id
    )
    update fires set status = 'firing' where id in (select id from unsure)`;
}

/** The Winnow that made the backup may still be running, and two of them would spend and send everything twice. */
async function holdSchedules(sql: Sql): Promise<void> {
  await sql`update pulse_passes set status = 'cancelled' where status = 'running'`;
  await sql`
    update checks set status = 'cancelled', live = 0, finished_at = now()
    where status = 'running' and (is_scheduled or budget > 0)`;
  await sql`
    select from graphile_worker.complete_jobs(array(
      select id from graphile_worker.jobs where task_identifier = 'workflow_webhook'))`;
  await sql`
    update workspaces set schedules_held_at = now()
    where id in (select workspace_id from workflows union select workspace_id from check_plans where next_at is not null)`;
}

type Restoring = {
  /**
   * The database is thrown away afterwards, so each piece is committed by itself. One transaction would make Postgres
   * keep all of its log for the running Winnow's sync, which is cut off when that grows too long.
   */
  isTrial?: boolean;
  onProgress?: OnProgress;
};

/** Fills an empty database from a backup, whole or not at all, then migrates it to this release. */
export async function restoreBackup(
  databaseUrl: string,
  file: string,
  {isTrial, onProgress}: Restoring = {},
): Promise<void> {
  const manifest = await readManifest(file);
  const sql = postgres(databaseUrl, {max: 1, max_lifetime: null, onnotice: () => {}});
  try {
    if ((await appliedMigrations(sql)).length > 0) {
      throw new Error('This database is already in use. Restore into a new WINNOW_DATA_DIR, or an empty DATABASE_URL.');
    }
    await runMigrations({connectionString: databaseUrl});
    await sql.begin(async tx => {
      await createTables(tx, manifest);
      if (!isTrial) await load(tx, file, manifest, onProgress);
    });
    if (isTrial) await load(sql, file, manifest, onProgress);
    // Until Postgres has looked at the tables, it plans for small ones.
    else await sql`analyze`;
  } finally {
    await sql.end({timeout: 1});
  }
  await migrate(databaseUrl);
  const restored = postgres(databaseUrl, {max: 1});
  await restored.begin(tx => holdPaidWork(tx).then(() => holdSchedules(tx))).finally(() => restored.end({timeout: 1}));
}
