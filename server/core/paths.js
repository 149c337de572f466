import {existsSync} from 'node:fs';
import {homedir} from 'node:os';
import {dirname, join, resolve} from 'node:path';
import {fileURLToPath} from 'node:url';

/** @param {string} folder @returns {string} */
function nearestPackage(folder) {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder) throw new Error("Winnow's package.json is missing.");
  return nearestPackage(dirname(folder));
}

/** The folder of Winnow's package.json, whether this code runs from source or from dist. */
export const packageRoot = nearestPackage(dirname(fileURLToPath(import.meta.url)));

export const distDir = join(packageRoot, 'dist');

/** An installed package ships built, without its build configuration. */
export const isCheckout = existsSync(join(packageRoot, 'rolldown.config.js'));

/** Where programs that the machine lacks are kept. */
export const toolchainDir = isCheckout
  ? join(packageRoot, '.toolchain')
  : join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'winnow');

/** Where this user's programs keep their data. @returns {string} */
export const userDataDir = () => resolve(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'));
