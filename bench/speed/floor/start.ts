import {join} from 'node:path';
import {pipeline} from 'node:stream/promises';
import {fileURLToPath} from 'node:url';
import react from '@vitejs/plugin-react';
import postgres from 'postgres';
import {build} from 'vite';
import {createDatabase} from '../../../server/ops/launcher/database.ts';
import {askChild, preload} from '../../../server/ops/launcher/node-children.ts';
import {freePort, LOOPBACK} from '../../../server/ops/launcher/ports.ts';
import type {Supervisor} from '../../../server/ops/launcher/supervisor.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {columnId} from '../rig/seed.ts';

const BARE = join(import.meta.dirname, 'bare');

export type Floor = {
  /** Its database: `records (id, sheet, position, cells)` and `states (id, sheet, packs)`. */
  sql: postgres.Sql;
  /** The page of a sheet. Once it holds everything, `body[data-loaded]` is the number of rows. */
  pageUrl(sheet: string): string;
};

type FloorPlan = {dataDir: string; databaseUrl: string; winnowSql: postgres.Sql; columnCount: number};

async function copyData(from: postgres.Sql, to: postgres.Sql): Promise<void> {
  await to`create table records (id text primary key, sheet text not null, position float8 not null, cells jsonb not null)`;
  await to`create table states (id text primary key, sheet text not null, packs jsonb not null)`;
  await pipeline(
    await from`copy (select id, sheet_id, position, cells from records) to stdout`.readable(),
    await to`copy records from stdin`.writable(),
  );
  await pipeline(
    await from`copy (select record_id, sheet_id, packs from pulse_states) to stdout`.readable(),
    await to`copy states from stdin`.writable(),
  );
  await to`create index on records (sheet, position, id)`;
  await to`create index on states (sheet, id)`;
  await to`vacuum analyze`;
}

/** A bare Zero and AG Grid page, with a database, a zero-cache and a server of its own, on a copy of Winnow's rows. */
export async function startFloor(supervisor: Supervisor, plan: FloorPlan): Promise<Floor> {
  await createDatabase(plan.databaseUrl, 'floor');
  const databaseUrl = new URL('/floor', plan.databaseUrl).href;
  const sql = postgres(databaseUrl, {max: 2, onnotice: () => {}});
  await copyData(plan.winnowSql, sql);

  const outDir = join(plan.dataDir, 'floor');
  await build({root: BARE, configFile: false, logLevel: 'error', plugins: [react()], build: {outDir}});
  const [port, zeroPort, streamerPort] = [await freePort(), await freePort(), await freePort()];
  const [url, zeroUrl] = [`http://${LOOPBACK}:${port}`, `http://${LOOPBACK}:${zeroPort}`];
  const env = {PATH: process.env.PATH, NODE_ENV: 'production'};
  await supervisor.keep({
    name: 'floor-server',
    program: process.execPath,
    args: [preload('tether'), join(BARE, 'server.ts'), databaseUrl, String(port), outDir],
    env,
    isReady: async () => (await askChild(url)) !== undefined,
  });
  await supervisor.keep({
    name: 'floor-zero-cache',
    program: process.execPath,
    args: [
      preload('loopback'),
      preload('tether'),
      fileURLToPath(new URL('cli.js', import.meta.resolve('@rocicorp/zero'))),
    ],
    env: {
      ...env,
      // Replication slots are named for the app, and this Postgres has Winnow's too.
      ZERO_APP_ID: 'floor',
      ZERO_UPSTREAM_DB: databaseUrl,
      ZERO_REPLICA_FILE: join(plan.dataDir, 'floor.db'),
      ZERO_PORT: String(zeroPort),
      ZERO_CHANGE_STREAMER_PORT: String(streamerPort),
      ZERO_CHANGE_STREAMER_ADDRESS: `${LOOPBACK}:${streamerPort}`,
      ZERO_CHANGE_STREAMER_STARTUP_DELAY_MS: '0',
      ZERO_NUM_SYNC_WORKERS: '1',
      ZERO_QUERY_URL: `${url}/query`,
      ZERO_MUTATE_URL: `${url}/mutate`,
      ZERO_ADMIN_PASSWORD: randomId(32),
      ZERO_ENABLE_CRUD_MUTATIONS: 'false',
      ZERO_ENABLE_TELEMETRY: 'false',
    },
    stopSignal: 'SIGQUIT',
    isReady: async () => (await askChild(`${zeroUrl}/keepalive`)) !== undefined,
  });
  const columns = Array.from({length: plan.columnCount}, (_, index) => columnId(index)).join();
  return {sql, pageUrl: sheet => `${url}/?${new URLSearchParams({sheet, columns, zero: zeroUrl})}`};
}
