import {spawn} from 'node:child_process';
import {existsSync, readFileSync, rmSync} from 'node:fs';
import {getPriority} from 'node:os';
import {join} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {preload} from './node-children.ts';
import {recordChildren, stopOrphans} from './orphans.ts';
import {identify, isAlive} from './process-identity.js';
import {backOffMs, Supervisor} from './supervisor.ts';
import {tempFolder} from './testing/temp-folder.ts';

const FOREVER = 'setInterval(() => {}, 1000)';
const patiently = {timeout: 30_000};
const script = (code, ...flags) => ({name: 'child', program: process.execPath, args: [...flags, '-e', code], env: {}});

function supervise() {
  const dataDir = tempFolder();
  const supervisor = new Supervisor(dataDir);
  onTestFinished(() => supervisor.stop('child'));
  return {dataDir, supervisor, log: () => readFileSync(join(dataDir, 'logs', 'child.log'), 'utf8')};
}

test('a child that dies is started again, until the supervisor stops', async () => {
  const {dataDir, supervisor} = supervise();
  const marker = join(dataDir, 'up');
  const code = `fs.writeFileSync(${JSON.stringify(marker)}, ''); ${FOREVER}`;
  await supervisor.keep({...script(code), isReady: async () => existsSync(marker)});
  let restarts = 0;
  supervisor.onRestart('child', () => restarts++);
  rmSync(marker);
  process.kill(supervisor.pids.child, 'SIGKILL');
  await expect.poll(() => existsSync(marker), patiently).toBe(true);

  const second = identify(supervisor.pids.child);
  expect([isAlive(second), restarts]).toEqual([true, 1]);
  await supervisor.stop('child');
  expect([isAlive(second), supervisor.pids]).toEqual([false, {}]);
});

test('only a child that gives way has a lower priority', async () => {
  const {supervisor} = supervise();
  await supervisor.keep({...script(FOREVER), isReady: async () => true});
  await supervisor.keep({...script(FOREVER), name: 'meek', givesWay: true, isReady: async () => true});
  expect([supervisor.pids.child, supervisor.pids.meek].map(pid => getPriority(pid))).toEqual([getPriority(), 10]);
});

test('the wait between restarts doubles, up to ten seconds', () => {
  expect([0, 1, 2, 50].map(backOffMs)).toEqual([250, 500, 1000, 10_000]);
});

test('a child that cannot start is given up on, with its last words', async () => {
  const {supervisor, log} = supervise();
  const start = supervisor.keep({...script('console.error("no disk"); process.exit(3)'), isReady: async () => false});
  await expect(start).rejects.toThrow(/child could not start \(exit code 3\).*child\.log:\nno disk/);
  expect(log()).toBe('no disk\n'.repeat(3));
});

test('a program that is missing is named', async () => {
  const {supervisor} = supervise();
  await expect(supervisor.run({...script(''), program: '/missing/program'})).rejects.toThrow('/missing/program ENOENT');
});

test('orphans are stopped, and a stranger with a recorded id is left alone', async () => {
  const dataDir = tempFolder();
  const processes = [0, 1].map(() => spawn(process.execPath, ['-e', FOREVER]));
  onTestFinished(() => processes.forEach(child => void child.kill()));
  const [orphan, stranger] = processes.map(child => ({...identify(child.pid), stopSignal: 'SIGTERM'}));
  recordChildren(dataDir, [orphan, {...stranger, started: 'before the reboot'}]);
  await stopOrphans(dataDir);
  expect([isAlive(orphan), isAlive(stranger)]).toEqual([false, true]);
});

test('a server that asks for every interface gets loopback', async () => {
  const {supervisor, log} = supervise();
  const code = `for (const args of [[{host: '::', port: 0}], [0], [0, '0.0.0.0']]) {
    const server = net.createServer().listen(...args, () => { console.log(server.address().address); server.close(); });
  }`;
  await supervisor.run(script(code, preload('loopback')));
  expect(log()).toBe('127.0.0.1\n'.repeat(3));
});
