import {spawn} from 'node:child_process';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {packageRoot} from '../../../core/paths.js';
import {type Running, readRunning} from '../data-folder.ts';
import {withoutProxy} from '../settings.ts';

const NOWHERE = 'http://127.0.0.1:9';

/** A proxy that nothing answers at, so that a request which a test forgot to mock cannot leave this machine. */
export const LOOPBACK_ONLY = {HTTP_PROXY: NOWHERE, HTTPS_PROXY: NOWHERE, NO_PROXY: 'localhost,127.0.0.1,127.0.0.2'};

/** Tests must never reach the database, or take the settings, of the person who runs them. */
export function isolatedEnv() {
  const isPersonal = (name: string) => /^(DATABASE_URL|HOST|PORT|NODE_ENV|WINNOW_.*|ZERO_.*)$/.test(name);
  return Object.fromEntries(Object.entries(withoutProxy(process.env)).filter(([name]) => !isPersonal(name)));
}

/** `winnow start`, as a user runs it. */
export function launch(env: {WINNOW_DATA_DIR: string} & Record<string, string>) {
  const child = spawn(process.execPath, [join(packageRoot, 'bin/winnow.js'), 'start'], {
    env: {...isolatedEnv(), ...LOOPBACK_ONLY, ...env},
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', text => (output += text));
  const exited = new Promise<number | null>(resolve => child.once('close', resolve));

  return {
    exited,
    output: () => output,
    async ready(): Promise<Running> {
      for (;;) {
        const running = output.includes('Winnow is running at') && readRunning(env.WINNOW_DATA_DIR);
        if (running) return running;
        if (child.exitCode !== null || child.signalCode) throw new Error(`Winnow did not start:\n${output}`);
        await sleep(100);
      }
    },
    stop(signal: NodeJS.Signals = 'SIGINT') {
      child.kill(signal);
      return exited;
    },
  };
}
