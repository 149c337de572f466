import {execFile} from 'node:child_process';
import {randomUUID} from 'node:crypto';
import {existsSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {availableParallelism} from 'node:os';
import {join, resolve} from 'node:path';
import {promisify} from 'node:util';
import postgres from 'postgres';
import {createWorkspace} from '../../../server/core/accounts/workspaces.ts';
import {migrate} from '../../../server/core/database/migrations.ts';
import {POSTGRES, startCluster} from '../../../server/ops/launcher/postgres-cluster.ts';
import {Supervisor} from '../../../server/ops/launcher/supervisor.ts';
import {seedSheet} from './seed.ts';

export type Database = {url: string; sql: postgres.Sql; pid: number; workspaceId: string};

/** It is written last, so a seed that has one is whole. */
const PASSWORD_FILE = 'password';

/** For seeding alone. What is timed runs on the settings that `winnow start` gives Postgres. */
const SEEDING = {
  fsync: 'off',
  full_page_writes: 'off',
  autovacuum: 'off',
  jit: 'off',
  wal_level: 'minimal',
  max_wal_senders: '0',
  shared_buffers: '2GB',
  maintenance_work_mem: '512MB',
};

async function startPostgres(
  undo: AsyncDisposableStack,
  options: Parameters<typeof startCluster>[1],
): Promise<Omit<Database, 'workspaceId'>> {
  const supervisor = undo.adopt(new Supervisor(options.dataDir), each => each.stop(POSTGRES));
  const url = await startCluster(supervisor, options);
  const sql = postgres(url, {max: availableParallelism() + 1, onnotice: () => {}});
  undo.defer(() => sql.end({timeout: 0}));
  return {url, sql, pid: supervisor.pids[POSTGRES] ?? 0};
}

async function seedCluster(undo: AsyncDisposableStack, dataDir: string, size: number): Promise<void> {
  const password = randomUUID();
  await using seeding = undo.use(new AsyncDisposableStack());
  const {url, sql} = await startPostgres(seeding, {dataDir, password, settings: SEEDING});
  await migrate(url);
  await seedSheet(sql, await createWorkspace(sql, 'Benchmark'), size);
  await sql`checkpoint`;
  writeFileSync(join(dataDir, PASSWORD_FILE), password, {mode: 0o600});
}

export type DatabasePlan = {dataDir: string; size: number; seedsDir: string | undefined};

/** A Postgres of the benchmark's own, which holds a workspace with the sheet. */
export async function startDatabase(
  undo: AsyncDisposableStack,
  {dataDir, size, seedsDir}: DatabasePlan,
): Promise<Database> {
  const seed = seedsDir ? resolve(seedsDir, String(size)) : dataDir;
  if (!existsSync(join(seed, PASSWORD_FILE))) {
    rmSync(join(seed, POSTGRES), {recursive: true, force: true});
    await seedCluster(undo, seed, size);
  }
  // Node's own copy would not keep the files' owner.
  if (seed !== dataDir) await promisify(execFile)('cp', ['--archive', join(seed, POSTGRES), dataDir]);
  const database = await startPostgres(undo, {dataDir, password: readFileSync(join(seed, PASSWORD_FILE), 'utf8')});
  const [{id}] = await database.sql<[{id: string}]>`select workspace_id as id from sheets`;
  return {...database, workspaceId: id};
}
