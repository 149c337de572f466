import {execFileSync, spawnSync} from 'node:child_process';
import {once} from 'node:events';
import {existsSync, readFileSync, statSync} from 'node:fs';
import {createServer} from 'node:net';
import {expect, onTestFinished, test, vi} from 'vitest';
import {withBackend} from './backend.ts';
import {lockFile, readRunning, runningFile} from './data-folder.ts';
import {query} from './database.ts';
import {askChild} from './node-children.ts';
import {freePort} from './ports.ts';
import {identify, isAlive} from './process-identity.js';
import {launch} from './testing/launch.ts';
import {tempFolder} from './testing/temp-folder.ts';

const LISTENING = '0A';
const LOOPBACK_IN_HEX = '0100007F';
const patiently = {timeout: 60_000};
const slow = {timeout: 400_000};

function start(env) {
  const winnow = launch(env);
  onTestFinished(async () => void (await winnow.stop()));
  return winnow;
}

function familyOf(pid) {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], {encoding: 'utf8'}).trim().split('\n');
  const pairs = table.map(line => line.trim().split(/\s+/).map(Number));
  const descend = parent => [parent, ...pairs.filter(([, ppid]) => ppid === parent).flatMap(([id]) => descend(id))];
  return descend(pid).map(identify);
}

/** The addresses that these processes listen on, as Linux writes them. */
function listeningHosts(family) {
  const listing = family.map(({pid}) => `/proc/${pid}/fd/`);
  const descriptors = spawnSync('ls', ['-l', ...listing], {encoding: 'utf8'}).stdout;
  const tables = ['/proc/net/tcp', '/proc/net/tcp6'].filter(existsSync).map(file => readFileSync(file, 'utf8'));
  return tables
    .flatMap(table => table.split('\n').map(line => line.trim().split(/\s+/)))
    .filter(fields => fields[3] === LISTENING && descriptors.includes(`socket:[${fields[9]}]`))
    .map(fields => fields[1].split(':')[0]);
}

test('a taken port gets a plain message', slow, async () => {
  const port = await freePort();
  const other = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const env = {WINNOW_DATA_DIR: tempFolder(), PORT: String(port)};
  const winnow = start(env);
  expect(await winnow.exited).toBe(1);
  expect(winnow.output()).toContain(`winnow: Port ${port} is taken by another program.`);
  expect(existsSync(lockFile(env.WINNOW_DATA_DIR))).toBe(false);
});

// One story, because each start of zero-cache takes many seconds.
test('Winnow starts, reloads, is killed, starts again with its data, and stops whole', slow, async () => {
  const dataDir = tempFolder();
  const env = {WINNOW_DATA_DIR: dataDir, PORT: String(await freePort())};
  vi.stubEnv('WINNOW_DATA_DIR', dataDir).stubEnv('DATABASE_URL', '');
  onTestFinished(() => void vi.unstubAllEnvs());

  const first = start(env);
  const running = await first.ready();
  expect(first.output()).toContain(`http://localhost:${env.PORT}/setup#${running.env.WINNOW_SETUP_TOKEN}`);
  expect(statSync(runningFile(dataDir)).mode & 0o777).toBe(0o600);

  const rival = start(env);
  expect(await rival.exited).toBe(1);
  expect(rival.output()).toContain(`Winnow is already running on ${dataDir}, at ${running.url}`);

  await withBackend(async ({DATABASE_URL}, {workerRunning}) => {
    expect(workerRunning).toBe(true);
    await query(DATABASE_URL, `create table kept as select 'while running' as written`);
  });

  process.kill(running.pid, 'SIGHUP');
  const renewed = () =>
    Object.entries(readRunning(dataDir).children).flatMap(([name, pid]) =>
      pid === running.children[name] ? [] : name,
    );
  await expect.poll(() => renewed().sort(), patiently).toEqual(['server', 'worker']);
  await expect.poll(() => askChild(`http://127.0.0.1:${env.PORT}/api/health`), patiently).toContain('needsOwner');

  const orphans = familyOf(running.pid);
  process.kill(running.pid, 'SIGKILL');
  await first.exited;
  await withBackend(async ({DATABASE_URL}, {workerRunning}) => {
    expect(workerRunning).toBe(false);
    await query(DATABASE_URL, `insert into kept values ('while stopped')`);
  });
  await expect.poll(() => orphans.filter(isAlive), patiently).toEqual([]);

  const second = start(env);
  const again = await second.ready();
  expect(await query(again.databaseUrl, 'select from kept')).toHaveLength(2);

  const family = familyOf(again.pid);
  expect(family.length).toBeGreaterThan(5);
  expect(await query(again.databaseUrl, 'show listen_addresses')).toEqual([{listen_addresses: '127.0.0.1'}]);
  if (process.platform === 'linux') {
    const hosts = listeningHosts(family);
    expect(hosts.length).toBeGreaterThanOrEqual(3);
    expect(hosts.filter(host => host !== LOOPBACK_IN_HEX)).toEqual([]);
  }
  expect(await second.stop('SIGINT')).toBe(0);
  expect(family.filter(isAlive)).toEqual([]);
  expect([lockFile(dataDir), runningFile(dataDir)].filter(existsSync)).toEqual([]);
});
