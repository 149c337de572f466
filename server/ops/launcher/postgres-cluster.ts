import {spawnSync} from 'node:child_process';
import {chownSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import type {ChildSpec} from './child.ts';
import {createDatabase, query} from './database.ts';
import {freePort, LOOPBACK, listenProblem} from './ports.ts';
import {findPostgres} from './postgres-programs.ts';
import {identify, isAlive} from './process-identity.js';
import {isRoot} from './programs.js';
import type {Supervisor} from './supervisor.ts';

export const POSTGRES = 'postgres';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  wal_level: 'logical',
  max_connections: '200',
  shared_buffers: '256MB',
  // While zero-cache is off, its slot holds the log back. Past this, the slot is given up and the replica rebuilt.
  max_slot_wal_keep_size: '4GB',
};

/** Postgres refuses to run as root: it runs as whoever owns its folder, and a new folder gets a humble owner. */
function clusterUser(home: string): ChildSpec['user'] {
  if (!isRoot) return undefined;
  const {uid, gid} = statSync(home);
  if (uid !== 0) return {uid, gid};
  if (existsSync(join(home, 'data'))) {
    throw new Error(`${home} belongs to root, and Postgres cannot run as root. Run: chown -R nobody "${home}"`);
  }
  for (const name of ['postgres', 'nobody']) {
    const [uid, gid] = ['-u', '-g'].map(flag => Number(spawnSync('id', [flag, name], {encoding: 'utf8'}).stdout));
    if (!uid || !gid) continue;
    chownSync(home, uid, gid);
    return {uid, gid};
  }
  throw new Error('Postgres cannot run as root, and there is no "postgres" or "nobody" user. Run as another user.');
}

/** The living process that the cluster's pid file names, if there is one. */
export function clusterProcess(dataDir: string): number | undefined {
  const file = join(dataDir, 'postgres', 'data', 'postmaster.pid');
  const pid = existsSync(file) ? Number.parseInt(readFileSync(file, 'utf8'), 10) : 0;
  return pid && isAlive(identify(pid)) ? pid : undefined;
}

/** Postgres itself mistakes any process that has inherited the old id for a server that still runs. */
async function clearStalePidFile(cluster: string): Promise<void> {
  const file = join(cluster, 'postmaster.pid');
  if (!existsSync(file)) return;
  const [pid = 0, , , port = 0] = readFileSync(file, 'utf8').split('\n').map(Number);
  if (port && isAlive(identify(pid)) && (await listenProblem(port))) {
    throw new Error(`A Postgres that Winnow did not start (process ${pid}) is using ${cluster}. Stop it first.`);
  }
  rmSync(file);
}

type ClusterOptions = {dataDir: string; password: string; settings?: Record<string, string>};

/** Starts the data folder's own Postgres, made now if need be, and gives the URL of its `winnow` database. */
export async function startCluster(supervisor: Supervisor, options: ClusterOptions): Promise<string> {
  const home = join(options.dataDir, 'postgres');
  const cluster = join(home, 'data');
  mkdirSync(home, {recursive: true, mode: 0o700});
  const user = clusterUser(home);
  const version = existsSync(cluster) ? Number(readFileSync(join(cluster, 'PG_VERSION'), 'utf8')) : undefined;
  const programs = await findPostgres(user, version);

  // That user may be unable to walk to the folder (under /root, say). Handed it open, it has no need to.
  const openFolder = user && process.platform === 'linux' ? home : undefined;
  const seenHome = openFolder ? '/proc/self/fd/3' : home;
  const common = {user, openFolder, env: {PATH: process.env.PATH, LC_ALL: 'C'}, stopSignal: 'SIGINT' as const};

  if (!version) {
    const passwordFile = join(home, 'password');
    rmSync(join(home, 'draft'), {recursive: true, force: true});
    rmSync(passwordFile, {force: true});
    writeFileSync(passwordFile, options.password, {mode: 0o600});
    if (user) chownSync(passwordFile, user.uid, user.gid);
    const args = [
      ...['-D', join(seenHome, 'draft'), '--username=winnow', `--pwfile=${join(seenHome, 'password')}`],
      ...['--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'],
      `--lc-ctype=${process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8'}`,
      ...(options.settings?.fsync === 'off' ? ['--no-sync'] : []),
    ];
    await supervisor.run({...common, name: 'initdb', program: join(programs, 'initdb'), args});
    rmSync(passwordFile);
    renameSync(join(home, 'draft'), cluster);
  }

  const port = await freePort();
  const server = `postgres://winnow:${options.password}@${LOOPBACK}:${port}`;
  const settings = Object.entries({...SETTINGS, ...options.settings, port});
  await supervisor.keep({
    ...common,
    name: POSTGRES,
    program: join(programs, 'postgres'),
    args: ['-D', join(seenHome, 'data'), ...settings.flatMap(([name, value]) => ['-c', `${name}=${value}`])],
    beforeSpawn: () => clearStalePidFile(cluster),
    // A refused password will not mend by waiting, so it counts as an answer and the next step reports it.
    isReady: () => query(`${server}/postgres`, 'select 1').then(Boolean, error => error.code === '28P01'),
  });
  await createDatabase(`${server}/postgres`, 'winnow');
  return `${server}/winnow`;
}
