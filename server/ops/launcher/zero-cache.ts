import {existsSync, mkdirSync, rmSync} from 'node:fs';
import {totalmem} from 'node:os';
import {dirname, join} from 'node:path';
import {fileURLToPath} from 'node:url';
import type {Backend} from './backend.ts';
import {askChild, preload} from './node-children.ts';
import {freePort, LOOPBACK} from './ports.ts';
import {POSTGRES} from './postgres-cluster.ts';
import {say} from './say.js';
import {withoutProxy} from './settings.ts';

const ZERO_CACHE = 'zero-cache';

/** An operator's own ZERO_… variables may change these. */
const TUNING = {
  ZERO_NUM_SYNC_WORKERS: '1',
  ZERO_UPSTREAM_MAX_CONNS: '10',
  ZERO_CVR_MAX_CONNS: '10',
  ZERO_AUTH_REVALIDATE_INTERVAL_SECONDS: '20',
  ZERO_AUTH_RETRANSFORM_INTERVAL_SECONDS: '20',
  // At "info" it writes some twenty lines for every change that it sends to every browser.
  ZERO_LOG_LEVEL: 'warn',
  // The wait is for load balancers, and there is none.
  ZERO_CHANGE_STREAMER_STARTUP_DELAY_MS: '0',
};

/** It remembers every row that each browser holds, and Node would stop at 4 GB however much the machine had. */
const HEAP_MEGABYTES = Math.round(totalmem() / 2 / 2 ** 20);

export async function startZeroCache({supervisor, env, address, secrets}: Backend): Promise<void> {
  const replica = join(env.WINNOW_DATA_DIR, 'replica', 'zero.db');
  const streamerPort = await freePort();
  const cli = fileURLToPath(new URL('cli.js', import.meta.resolve('@rocicorp/zero')));

  await supervisor.keep({
    name: ZERO_CACHE,
    program: process.execPath,
    args: [preload('loopback'), preload('tether'), preload('garbage'), preload('patches'), cli],
    env: {
      ...TUNING,
      ...withoutProxy(process.env),
      NODE_OPTIONS: `--max-old-space-size=${HEAP_MEGABYTES} ${process.env.NODE_OPTIONS ?? ''}`,
      NODE_ENV: 'production',
      ZERO_UPSTREAM_DB: env.DATABASE_URL,
      ZERO_REPLICA_FILE: replica,
      ZERO_APP_PUBLICATIONS: 'winnow_sync',
      ZERO_PORT: new URL(env.WINNOW_ZERO_URL).port,
      ZERO_CHANGE_STREAMER_PORT: String(streamerPort),
      ZERO_CHANGE_STREAMER_ADDRESS: `${LOOPBACK}:${streamerPort}`,
      ZERO_QUERY_URL: `${address.innerUrl}/api/zero/query`,
      ZERO_QUERY_API_KEY: env.WINNOW_ZERO_KEY,
      ZERO_QUERY_FORWARD_COOKIES: 'true',
      ZERO_MUTATE_URL: `${address.innerUrl}/api/zero/mutate`,
      ZERO_MUTATE_API_KEY: env.WINNOW_ZERO_KEY,
      ZERO_MUTATE_FORWARD_COOKIES: 'true',
      ZERO_ADMIN_PASSWORD: secrets.zeroAdminPassword,
      ZERO_ENABLE_CRUD_MUTATIONS: 'false',
      ZERO_ENABLE_TELEMETRY: 'false',
    },
    // SIGTERM would wait for its clients to move to another zero-cache.
    stopSignal: 'SIGQUIT',
    beforeSpawn() {
      // The side files of a deleted replica would corrupt the new one.
      if (!existsSync(replica)) rmSync(dirname(replica), {recursive: true, force: true});
      mkdirSync(dirname(replica), {recursive: true, mode: 0o700});
    },
    isReady: async () => (await askChild(`${env.WINNOW_ZERO_URL}/keepalive`)) !== undefined,
  });

  // zero-cache would go on writing to a deleted file, which its new readers cannot open.
  let lastSeenBy = supervisor.pids[ZERO_CACHE];
  setInterval(() => {
    const pid = supervisor.pids[ZERO_CACHE];
    if (existsSync(replica)) lastSeenBy = pid;
    else if (pid !== undefined && pid === lastSeenBy) {
      lastSeenBy = undefined;
      say('The replica has been deleted. Rebuilding it…');
      void supervisor.replace(ZERO_CACHE);
    }
  }, 2000).unref();

  // Cut off from Postgres in the middle of a write, zero-cache hangs for half a minute before it gives up and exits.
  supervisor.onRestart(POSTGRES, () => void supervisor.replace(ZERO_CACHE));
}
