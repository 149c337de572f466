import {existsSync, lstatSync, readFileSync, unlinkSync} from 'node:fs';
import {join} from 'node:path';
import {packageRoot, toolchainDir} from '../../core/paths.js';
import {doOnce} from './lock.js';
import {environmentFor, runStep} from './programs.js';
import {say} from './say.js';

/** @param {string} file @returns {Record<string, {version?: string, optional?: boolean}>} */
const packagesIn = file => JSON.parse(readFileSync(file, 'utf8')).packages;

/**
 * Compares the lockfile with npm's own record of what it installed.
 * @param {string} root
 * @returns {boolean}
 */
export function dependenciesAreCurrent(root) {
  const record = join(root, 'node_modules', '.package-lock.json');
  if (!existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, {version, optional}]) => path === '' || (installed[path] ? installed[path].version === version : optional),
  );
}

/** @param {string} node @returns {Promise<void>} */
export function ensureDependencies(node) {
  return doOnce(
    join(toolchainDir, 'dependencies.lock'),
    () => dependenciesAreCurrent(packageRoot),
    () => {
      say('Installing dependencies…');
      const modules = join(packageRoot, 'node_modules');
      // A linked node_modules belongs to another checkout, which npm would change through the link.
      if (lstatSync(modules, {throwIfNoEntry: false})?.isSymbolicLink()) unlinkSync(modules);
      // `npm ci` would first empty the folder, under any Winnow that is running from it.
      const command = existsSync(modules) ? ['install', '--no-save'] : ['ci'];
      return runStep('npm', [...command, '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], {
        cwd: packageRoot,
        env: environmentFor(node),
      });
    },
  );
}
