import {createReadStream} from 'node:fs';
import {pipeline} from 'node:stream/promises';
import {createGunzip} from 'node:zlib';
import {runMigrations} from 'graphile-worker';
import postgres from 'postgres';
import type {Pause} from '../../../zero-schema/enrich/batches/progress.ts';
import {appliedMigrations, applyMigration, migrate, refuseNewer} from '../../core/database/migrations.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {holdDeliveries} from '../../core/mail/deliveries.ts';
import {END_OF_TABLE, type Manifest, ManifestSchema} from './format.ts';

/** Split at line feeds alone: readline would also split at the Unicode separators that a cell may hold. */
async function* linesOf(file: string): AsyncGenerator<string> {
  let rest = '';
  const unzipped = createGunzip();
  // A failure of either stream also ends the loop below, which reports it.
  pipeline(createReadStream(file), unzipped).catch(() => {});
  try {
    for await (const text of unzipped.setEncoding('utf8')) {
      const [first = '', ...others] = String(text).split('\n');
      rest += first;
      for (const line of others) {
        yield rest;
        rest = line;
      }
    }
  } catch (error) {
    throw new Error(`${file} cannot be read as a Winnow backup (${error instanceof Error ? error.message : error}).`);
  }
}

/** Reads to the end, where the checksum is, so that damage is reported as damage and not as a strange row. */
export async function readManifest(file: string): Promise<Manifest> {
  let first: string | undefined;
  for await (const line of linesOf(file)) first ??= line;
  const manifest = ManifestSchema.safeParse(first?.startsWith('{"winnowBackup"') && JSON.parse(first)).data;
  if (!manifest) throw new Error(`${file} is not a backup that this Winnow knows how to read.`);
  refuseNewer(manifest.migrations, 'backup');
  return manifest;
}

async function* rowsOfOneTable(lines: AsyncGenerator<string>): AsyncGenerator<string> {
  for (let line = await lines.next(); line.value !== END_OF_TABLE; line = await lines.next()) {
    if (line.done) throw new Error('The backup ends in the middle of a table.');
    yield `${line.value}\n`;
  }
}

async function load(tx: Sql, manifest: Manifest, lines: AsyncGenerator<string>): Promise<void> {
  for (const name of manifest.migrations) await applyMigration(tx, name);
  // The rows were consistent when they were saved. The locks and references would refuse them in this order.
  await tx`set local session_replication_role = replica`;
  for (const {name} of manifest.tables) {
    await tx`delete from ${tx(name)}`;
    await pipeline(rowsOfOneTable(lines), await tx`copy ${tx(name)} from stdin`.writable());
  }
  const counters = await tx<{name: string; column: string; sequence: string}[]>`
    select table_name as name, column_name as column, pg_get_serial_sequence(quote_ident(table_name), column_name) as sequence
    from information_schema.columns
    where table_schema = 'public' and (is_identity = 'YES' or column_default like 'nextval%')`;
  for (const {name, column, sequence} of counters) {
    await tx`select setval(${sequence}::text::regclass, coalesce(max(${tx(column)}), 0) + 1, false) from ${tx(name)}`;
  }
  await tx`set local session_replication_role = default`;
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

/** Fills an empty database from a backup, whole or not at all, then migrates it to this release. */
export async function restoreBackup(databaseUrl: string, file: string): Promise<void> {
  const manifest = await readManifest(file);
  const sql = postgres(databaseUrl, {max: 1, onnotice: () => {}});
  const lines = linesOf(file);
  try {
    // The rows follow the manifest's line.
    await lines.next();
    if ((await appliedMigrations(sql)).length > 0) {
      throw new Error('This database is already in use. Restore into a new WINNOW_DATA_DIR, or an empty DATABASE_URL.');
    }
    await runMigrations({connectionString: databaseUrl});
    await sql.begin(tx => load(tx, manifest, lines));
  } finally {
    await Promise.all([sql.end({timeout: 1}), lines.return(undefined)]);
  }
  await migrate(databaseUrl);
  const restored = postgres(databaseUrl, {max: 1});
  await restored.begin(tx => holdPaidWork(tx).then(() => holdSchedules(tx))).finally(() => restored.end({timeout: 1}));
}
