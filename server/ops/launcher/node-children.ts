import {get} from 'node:http';
import {join} from 'node:path';
import {text} from 'node:stream/consumers';
import {pathToFileURL} from 'node:url';
import {distDir, packageRoot} from '../../core/paths.js';
import type {ChildSpec} from './child.ts';
import type {ServerEnv} from './data-folder.ts';
import {bypassingProxy} from './settings.ts';

export const preload = (name: 'tether' | 'loopback' | 'garbage' | 'patches'): string =>
  `--import=${pathToFileURL(join(packageRoot, 'server', 'ops', 'launcher', `preload-${name}.js`))}`;

export function winnowChild(name: 'server' | 'worker' | 'migrate', env: ServerEnv): ChildSpec {
  return {
    name,
    program: process.execPath,
    args: [preload('tether'), join(distDir, `${name}.js`)],
    // Each thread would otherwise keep a pool of freed memory of its own.
    env: {MALLOC_ARENA_MAX: '2', ...bypassingProxy(process.env, env.WINNOW_ZERO_URL), ...env},
    givesWay: name === 'worker',
  };
}

/** The body of a child's 200 answer, or nothing. Unlike the shared agent, one of its own never takes a proxy. */
export function askChild(url: string): Promise<string | undefined> {
  return new Promise(resolve => {
    const giveUp = (): void => resolve(undefined);
    get(url, {agent: false, signal: AbortSignal.timeout(3000)}, response =>
      text(response).then(body => resolve(response.statusCode === 200 ? body : undefined), giveUp),
    ).on('error', giveUp);
  });
}
