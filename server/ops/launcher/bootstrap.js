// Everything that runs before `npm ci` is plain JavaScript without dependencies, and works on Node 20.
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {distDir, isCheckout} from '../../core/paths.js';
import {ensureBuilt} from './build.js';
import {ensureDependencies} from './dependencies.js';
import {fittingNode} from './node-runtime.js';
import {environmentFor, runAttached} from './programs.js';
import {messageOf, say} from './say.js';

/**
 * Installs and builds whatever is missing or out of date.
 * @param {import('./build.js').Target[]} targets
 * @returns {Promise<string>} The Node to run Winnow with.
 */
export async function prepare(targets) {
  const node = await fittingNode();
  if (isCheckout) {
    await ensureDependencies(node);
    for (const target of targets) await ensureBuilt(target, node);
  }
  return node;
}

/** @param {string[]} args @returns {Promise<void>} */
export async function runCli(args) {
  const node = await prepare(args[0] === 'start' ? ['server', 'web'] : ['server']);
  const cli = join(distDir, args[0] === 'inspect' ? 'inspect.js' : 'cli.js');
  if (node === process.execPath) await import(pathToFileURL(cli).href);
  else process.exitCode = (await runAttached(node, [cli, ...args], {env: environmentFor(node)})).code;
}

/** @param {unknown} error @returns {void} */
export function reportFailure(error) {
  say(`winnow: ${messageOf(error)}`);
  process.exitCode = 1;
}
