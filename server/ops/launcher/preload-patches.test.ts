import {execFileSync, spawn} from 'node:child_process';
import {once} from 'node:events';
import {cpSync, rmSync, writeFileSync} from 'node:fs';
import {connect} from 'node:net';
import {text} from 'node:stream/consumers';
import {pathToFileURL} from 'node:url';
import {expect, onTestFinished, test} from 'vitest';
import {preload} from './node-children.ts';
import {tempFolder} from './testing/temp-folder.ts';
import {checkPatchesFit, PATCHES, ZERO_CACHE_SOURCE as ZERO_CACHE} from './zero-patches.js';

const patched = (script: string) => [preload('patches'), '--input-type=module', '--eval', script];

test('the installed Zero has both places where pacing is called', () => {
  const script = `
    const {ViewSyncerService} = await import('${ZERO_CACHE}services/view-syncer/view-syncer.js');
    const {PusherService} = await import('${ZERO_CACHE}services/mutagen/pusher.js');
    console.log(String(ViewSyncerService.prototype.run), String(PusherService.prototype.enqueuePush));`;
  const code = execFileSync(process.execPath, patched(script)).toString();
  expect(code.match(/pacing\.\w+\(this\.id\)/g)).toEqual(['pacing.afterTurn(this.id)', 'pacing.acted(this.id)']);
});

test('a Zero that has no place for a patch is refused, by the names of its files', () => {
  const other = pathToFileURL(`${tempFolder()}/`);
  for (const {file} of PATCHES) cpSync(new URL(file, ZERO_CACHE), new URL(file, other));
  checkPatchesFit(other);
  writeFileSync(new URL(PATCHES[1].file, other), 'export const rewritten = true;');
  rmSync(new URL(PATCHES[2].file, other));
  expect(() => checkPatchesFit(other)).toThrow(/pusher\.js and types\/websocket-handoff\.js cannot be patched.*npm ci/);
});

test('a first message is not lost to the process that has handed the socket on', async () => {
  const stall = (ms: number) => `Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ${ms})`;
  // Both stall as on a starved machine, and the dispatcher is the first to go on.
  const syncer = `
    process.once('message', (_, socket) => {
      socket.write('connected;');
      ${stall(800)};
      socket.pipe(socket);
    });
    process.send('ready');`;
  const dispatcher = `
    import {spawn} from 'node:child_process';
    import {once} from 'node:events';
    import {createServer} from 'node:http';
    import {installWebSocketHandoff} from '${ZERO_CACHE}types/websocket-handoff.js';
    const sender = spawn(process.execPath, ['--eval', ${JSON.stringify(syncer)}], {stdio: [0, 1, 2, 'ipc']});
    await once(sender, 'message');
    const server = createServer();
    installWebSocketHandoff({}, () => ({payload: {}, sender}), server);
    server.on('upgrade', () => ${stall(400)});
    server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));`;
  const child = spawn(process.execPath, patched(dispatcher), {stdio: ['ignore', 'pipe', 'inherit']});
  onTestFinished(() => void child.kill());

  const socket = connect(Number(String(await once(child.stdout, 'data'))), '127.0.0.1');
  socket.write('GET / HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
  await once(socket, 'readable');
  socket.end('greeting');
  expect(await text(socket)).toBe('connected;greeting');
});

test('looking at a replica that is being written does not wait for its lock', () => {
  const script = `
    import {Database} from '${ZERO_CACHE}../../zqlite/src/db.js';
    import {ReplicaPoller} from '${ZERO_CACHE}services/change-streamer/replica-poller.js';
    const file = ${JSON.stringify(`${tempFolder()}/replica.db`)};
    const log = {withContext: () => log, warn: (_, error) => error?.code && console.log(error.code)};
    const writer = new Database(log, file);
    writer.pragma('journal_mode = wal2');
    writer.exec('create table a (id text primary key); create table b (id text primary key); begin immediate');
    const began = Date.now();
    new ReplicaPoller(log, file).start().cancel();
    console.log(Date.now() - began < 5000 ? 'went on' : 'waited');`;
  expect(execFileSync(process.execPath, patched(script)).toString()).toBe('SQLITE_BUSY\nwent on\n');
});
