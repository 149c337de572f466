import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {join} from 'node:path';
import {afterAll} from 'vitest';
import {cookieOf, PASSWORD} from '../../../core/accounts/testing/serve.ts';
import {packageRoot} from '../../../core/paths.js';
import {createMigratedDatabase} from '../../../testing/app.ts';
import {testEnv} from '../../../testing/settings.ts';
import {preload} from '../../launcher/node-children.ts';
import {freePort} from '../../launcher/ports.ts';

const HEAP_MEGABYTES = 512;
/** Buffers lie outside the heap, so the system holds the whole process to this as well. */
export const CAP_MEGABYTES = 1536;

async function startCapped(script: string, env: Record<string, string>) {
  const node = [process.execPath, `--max-old-space-size=${HEAP_MEGABYTES}`, preload('tether')];
  const child = spawn(
    '/bin/sh',
    ['-c', `ulimit -d ${CAP_MEGABYTES * 1024} && exec "$@"`, 'sh', ...node, join(packageRoot, 'server', script)],
    {env},
  );
  let output = '';
  const closed = once(child, 'close');
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', text => {
        output += text;
        if (/"msg":"(listening|working)"/.test(output)) resolve(null);
      });
    }
    void closed.then(() => reject(new Error(`${script} did not start:\n${output}`)));
  });
  return {child, closed, output: () => output};
}

/** A server and a worker, each in a process with little memory, and their owner. Call it at a file's top level. */
export async function startCappedWinnow() {
  const DATABASE_URL = await createMigratedDatabase();
  const env = testEnv({DATABASE_URL, PORT: String(await freePort()), LOG_LEVEL: 'info'});
  const processes = await Promise.all(['main.ts', 'worker.ts'].map(script => startCapped(script, env)));
  afterAll(() => Promise.all(processes.map(({child, closed}) => child.kill('SIGKILL') && closed)));

  const origin = `http://127.0.0.1:${env.PORT}`;
  const headers = {origin, cookie: ''};
  const post = (path: string, body: BodyInit) => fetch(`${origin}/api${path}`, {method: 'POST', headers, body});
  const owner = {token: env.WINNOW_SETUP_TOKEN, name: 'Owner', email: 'owner@team.test', password: PASSWORD};
  headers.cookie = cookieOf(await post('/join', JSON.stringify(owner)));
  return {
    origin,
    headers,
    post,
    call: async (verb: string, args: object = {}) => (await post(`/verbs/${verb}`, JSON.stringify(args))).json(),
    upload: async (bytes: BodyInit) => (await (await post('/uploads?name=list', bytes)).json()).uploadId,
    /** The last words of the processes that have ended. */
    deaths: () =>
      processes
        .filter(({child}) => child.exitCode !== null || child.signalCode)
        .map(({output}) => output().slice(-3000)),
  };
}
