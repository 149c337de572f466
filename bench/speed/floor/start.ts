import {mkdtempSync} from 'node:fs';
import {join} from 'node:path';
import {pipeline} from 'node:stream/promises';
import {fileURLToPath} from 'node:url';
import react from '@vitejs/plugin-react';
import postgres from 'postgres';
import {build} from 'vite';
import {createDatabase} from '../../../server/ops/launcher/database.ts';
import {askChild, preload} from '../../../server/ops/launcher/node-children.ts';
import {freePort, LOOPBACK} from '../../../server/ops/launcher/ports.ts';
import {Supervisor} from '../../../server/ops/launcher/supervisor.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {HEADERS} from '../rig/data.ts';
import type {Database} from '../rig/database.ts';
import {columnId} from '../rig/seed.ts';

const BARE = join(import.meta.dirname, 'bare');

export type Floor = {
  size: number;
  /** Its database: `records (id, sheet, position, cells)` and `states (id, sheet, packs)`. */
  sql: postgres.Sql;
  /** The page of a sheet. Once it holds everything, `body[data-loaded]` is the number of rows. */
  pageUrl(sheet: string, loads?: 'all' | 'first screen'): string;
};

type FloorPlan = {dataDir: string; database: Database; size: number};

async function copyData(from: postgres.Sql, to: postgres.Sql, size: number): Promise<void> {
  await to`create table records (id text primary key, sheet text not null, position float8 not null, cells jsonb not null)`;
  await to`create table states (id text primary key, sheet text not null, packs jsonb not null)`;
  const head = `position <= ${size}`;
  await pipeline(
    await from.unsafe(`copy (select id, sheet_id, position, cells from records where ${head}) to stdout`).readable(),
    await to`copy records from stdin`.writable(),
  );
  await pipeline(
    await from
      .unsafe(
        `copy (select r.id, r.sheet_id, packs from pulse_states join records r on r.id = record_id where ${head}) to stdout`,
      )
      .readable(),
    await to`copy states from stdin`.writable(),
  );
  await to`create index on records (sheet, position, id)`;
  await to`create index on states (sheet, id)`;
  await to`vacuum analyze`;
}

/** A bare Zero and AG Grid page, with a database, a zero-cache and a server of its own, on a copy of Winnow's rows. */
export async function startFloor(undo: AsyncDisposableStack, plan: FloorPlan): Promise<Floor> {
  await createDatabase(plan.database.url, 'floor');
  const databaseUrl = new URL('/floor', plan.database.url).href;
  const sql = undo.adopt(postgres(databaseUrl, {max: 2, onnotice: () => {}}), each => each.end({timeout: 0}));
  await copyData(plan.database.sql, sql, plan.size);

  const outDir = join(plan.dataDir, 'floor');
  await build({root: BARE, configFile: false, logLevel: 'error', plugins: [react()], build: {outDir}});
  const [port, zeroPort, streamerPort] = [await freePort(), await freePort(), await freePort()];
  const [url, zeroUrl] = [`http://${LOOPBACK}:${port}`, `http://${LOOPBACK}:${zeroPort}`];
  const env = {PATH: process.env.PATH, NODE_ENV: 'production'};
  const supervisor = undo.adopt(new Supervisor(mkdtempSync(join(plan.dataDir, 'floor'))), each =>
    each.stop('floor-server'),
  );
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
  const columns = HEADERS.map((_, index) => columnId(index)).join();
  return {
    size: plan.size,
    sql,
    pageUrl: (sheet, loads = 'all') => `${url}/?${new URLSearchParams({sheet, loads, columns, zero: zeroUrl})}`,
  };
}
