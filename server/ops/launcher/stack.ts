import {rmSync} from 'node:fs';
import {isatty} from 'node:tty';
import {type Backend, startBackend} from './backend.ts';
import {lockFile, type Running, readRunning, runningFile, writePrivateJson} from './data-folder.ts';
import {watchInterruption} from './interruption.ts';
import {lockHolder, tryLock} from './lock.js';
import {askChild, winnowChild} from './node-children.ts';
import {openDataFolder} from './open-data-folder.ts';
import {stopOrphans} from './orphans.ts';
import {assertCanListen} from './ports.ts';
import {POSTGRES} from './postgres-cluster.ts';
import {messageOf, say} from './say.js';
import {type Address, readAddress} from './settings.ts';
import {Supervisor} from './supervisor.ts';
import {startZeroCache} from './zero-cache.ts';
import {checkPatchesFit} from './zero-patches.js';

const PROGRESS_EVERY_MS = 10_000;

/** Runs all of Winnow until Ctrl-C. */
export async function runStack(): Promise<void> {
  checkPatchesFit();
  const address = readAddress(process.env);
  const dataDir = await openDataFolder();
  const release = tryLock(lockFile(dataDir));
  if (!release) throw new Error(inUseMessage(dataDir));

  const supervisor = new Supervisor(dataDir);
  const interruption = watchInterruption(['SIGINT', 'SIGTERM']);
  const started = start(supervisor, dataDir, address, interruption.signal);

  const hadTerminal = isatty(2);
  let reloads: Promise<unknown> = Promise.resolve();
  process.on('SIGHUP', () => {
    // A terminal that closes sends the same signal as a request to reload.
    if (hadTerminal && !isatty(2)) return interruption.interrupt('SIGHUP');
    reloads = reloads.then(async () => reload(await started)).catch(error => say(`Not reloaded: ${messageOf(error)}`));
  });

  try {
    await Promise.race([started, interruption.happened]);
    await interruption.happened;
    say('Stopping…');
  } finally {
    supervisor.onChange = () => {};
    rmSync(runningFile(dataDir), {force: true});
    await supervisor.stop(POSTGRES);
    release();
  }
}

function inUseMessage(dataDir: string): string {
  const running = readRunning(dataDir);
  const state = running
    ? `Winnow is already running on ${dataDir}, at ${running.url} (process ${running.pid}).`
    : `Another Winnow command (process ${lockHolder(lockFile(dataDir))}) is using ${dataDir}.`;
  return `${state} For a second Winnow, set WINNOW_DATA_DIR and PORT.`;
}

async function start(supervisor: Supervisor, dataDir: string, address: Address, signal: AbortSignal): Promise<Backend> {
  rmSync(runningFile(dataDir), {force: true});
  await stopOrphans(dataDir);
  await assertCanListen(address.port, address.host);
  const backend = await startBackend(supervisor, dataDir, address);
  const {env} = backend;
  const health = (): Promise<string | undefined> => askChild(`${address.innerUrl}/api/health`);

  say('Starting the server, the worker and zero-cache…');
  await withProgress({
    'zero-cache': startZeroCache(backend),
    'the server': supervisor.keep({...winnowChild('server', env), isReady: async () => (await health()) !== undefined}),
    'the worker': supervisor.keep({...winnowChild('worker', env), isReady: async () => true}),
  });
  const {needsOwner} = JSON.parse((await health()) ?? '{"needsOwner": true}');
  signal.throwIfAborted();

  supervisor.onChange = () => writePrivateJson(runningFile(dataDir), describe(backend));
  supervisor.onChange();
  const ownerLink = `\nCreate the owner with this one-time link:\n${address.publicUrl}/setup#${env.WINNOW_SETUP_TOKEN}\n`;
  console.log(`\nWinnow is running at ${address.publicUrl}\n${needsOwner ? ownerLink : ''}\nCtrl-C stops it.`);
  return backend;
}

async function withProgress(steps: Record<string, Promise<void>>): Promise<void> {
  const waitingFor = new Set(Object.keys(steps));
  const ticker = setInterval(() => say(`Waiting for ${[...waitingFor].join(' and ')}…`), PROGRESS_EVERY_MS);
  try {
    await Promise.all(Object.entries(steps).map(([name, step]) => step.then(() => waitingFor.delete(name))));
  } finally {
    clearInterval(ticker);
  }
}

function describe({supervisor, address, env}: Backend): Running {
  return {
    pid: process.pid,
    url: address.publicUrl,
    port: address.port,
    databaseUrl: env.DATABASE_URL,
    zeroUrl: env.WINNOW_ZERO_URL,
    children: supervisor.pids,
    env,
  };
}

/** Takes up a new build. Postgres and zero-cache, which are slow to start, stay as they are. */
async function reload({supervisor, env}: Backend): Promise<void> {
  say('Migrating, then restarting the server and the worker…');
  await supervisor.run(winnowChild('migrate', env));
  await Promise.all([supervisor.replace('server'), supervisor.replace('worker')]);
}
