import {mkdirSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {toolchainDir} from '../../core/paths.js';
import {runStep} from './programs.js';
import {say} from './say.js';
import {installFromConda, installOnce, isInstalled} from './toolchain.js';

const NPM_NODE_VERSION = '24.16.0';

/** Whether every dependency's `engines` accepts this Node. @param {string} version @returns {boolean} */
export function nodeFits(version) {
  const [major, minor = 0] = version.split('.').map(Number);
  return major === 24 || (major === 22 && minor >= 19);
}

/** @returns {Promise<string>} The path of a Node that Winnow runs on, installed now if need be. */
export async function fittingNode() {
  if (nodeFits(process.versions.node)) return process.execPath;
  const fromConda = join(toolchainDir, 'node');
  const fromNpm = join(toolchainDir, 'node-from-npm');
  if (!isInstalled(fromNpm) && (await installFromConda(fromConda, 'nodejs=24'))) return join(fromConda, 'bin', 'node');

  await installOnce(fromNpm, () => {
    say(`Winnow needs Node 22.19+ or 24. This is Node ${process.versions.node}, and conda-forge is not at hand.`);
    say(`Installing npm's "node" package ${NPM_NODE_VERSION}, a third party's copy of Node, into ${fromNpm}…`);
    mkdirSync(fromNpm, {recursive: true});
    writeFileSync(join(fromNpm, 'package.json'), JSON.stringify({dependencies: {node: NPM_NODE_VERSION}}));
    return runStep('npm', ['install', '--prefix', fromNpm, '--no-audit', '--no-fund'], {cwd: fromNpm});
  });
  return join(fromNpm, 'node_modules', 'node', 'bin', 'node');
}
