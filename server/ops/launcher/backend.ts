import {setTimeout as sleep} from 'node:timers/promises';
import {loadSecrets, lockFile, readRunning, type Secrets, type ServerEnv} from './data-folder.ts';
import {checkDatabase} from './database.ts';
import {watchInterruption} from './interruption.ts';
import {lockHolder, tryLock} from './lock.js';
import {winnowChild} from './node-children.ts';
import {openDataFolder} from './open-data-folder.ts';
import {stopOrphans} from './orphans.ts';
import {freePort} from './ports.ts';
import {POSTGRES, startCluster} from './postgres-cluster.ts';
import {say} from './say.js';
import {type Address, readAddress, serverEnv} from './settings.ts';
import {Supervisor} from './supervisor.ts';

const WIND_DOWN_MS = 5000;

export type Backend = {supervisor: Supervisor; env: ServerEnv; address: Address; secrets: Secrets};

/** A restore needs the database as it is, with no tables yet. */
export type BackendOptions = {migrate?: boolean};

/** Brings the database up and migrates it. The caller holds the folder's lock and has stopped its orphans. */
export async function startBackend(
  supervisor: Supervisor,
  dataDir: string,
  address: Address,
  {migrate = true}: BackendOptions = {},
): Promise<Backend> {
  const secrets = loadSecrets(dataDir);
  let databaseUrl = process.env.DATABASE_URL;
  if (databaseUrl) await checkDatabase(databaseUrl);
  else {
    say(`Starting Postgres in ${dataDir}…`);
    databaseUrl = await startCluster(supervisor, {dataDir, password: secrets.postgresPassword});
  }
  const env = serverEnv({address, dataDir, databaseUrl, zeroPort: await freePort(), secrets});
  if (migrate) await supervisor.run(winnowChild('migrate', env));
  return {supervisor, env, address, secrets};
}

export type BackendWork<Result> = (
  env: ServerEnv,
  context: {
    /** False when nothing will run the jobs unless `work` starts a worker. */
    workerRunning: boolean;
    /** Aborts on Ctrl-C. `work` then has a few seconds before the database stops and the program exits. */
    signal: AbortSignal;
  },
) => Promise<Result>;

/** Does `work` against the Winnow that is running on the data folder, or else against its database alone. */
export async function withBackend<Result>(work: BackendWork<Result>, options?: BackendOptions): Promise<Result> {
  for (let waits = 0; ; waits++) {
    // Asked each time, since the folder may be moved once its present user has ended.
    const dataDir = await openDataFolder();
    const running = readRunning(dataDir);
    if (running) return untilInterrupted(signal => work(running.env, {workerRunning: true, signal}));
    const release = tryLock(lockFile(dataDir));
    if (release) return withOwnBackend(dataDir, work, release, options);
    if (waits === 0) say(`Waiting for process ${lockHolder(lockFile(dataDir))}, which is using ${dataDir}…`);
    await sleep(250);
  }
}

function withOwnBackend<Result>(
  dataDir: string,
  work: BackendWork<Result>,
  release: () => void,
  options?: BackendOptions,
): Promise<Result> {
  const supervisor = new Supervisor(dataDir);
  return untilInterrupted(
    async signal => {
      await stopOrphans(dataDir);
      const {env} = await startBackend(supervisor, dataDir, readAddress(process.env), options);
      signal.throwIfAborted();
      return work(env, {workerRunning: false, signal});
    },
    () => supervisor.stop(POSTGRES).finally(release),
  );
}

async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  cleanUp?: () => Promise<void>,
): Promise<Result> {
  const {signal, happened, dispose} = watchInterruption(['SIGINT', 'SIGTERM', 'SIGHUP']);
  const result = work(signal);
  await Promise.race([Promise.allSettled([result]), happened.then(() => sleep(WIND_DOWN_MS))]);
  await cleanUp?.();
  if (signal.aborted) process.exit(await happened);
  dispose();
  return result;
}
