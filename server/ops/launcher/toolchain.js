import {existsSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {doOnce} from './lock.js';
import {findOnPath, runStep} from './programs.js';
import {messageOf, say} from './say.js';

/** @param {string} folder @returns {boolean} False too after an installation that was cut short. */
export function isInstalled(folder) {
  return existsSync(join(folder, '.installed'));
}

/** @param {string} folder @param {() => Promise<void>} install @returns {Promise<void>} */
export function installOnce(folder, install) {
  return doOnce(
    `${folder}.lock`,
    () => isInstalled(folder),
    async () => {
      rmSync(folder, {recursive: true, force: true});
      await install();
      writeFileSync(join(folder, '.installed'), '');
    },
  );
}

/**
 * @param {string} folder Gets the programs in its `bin`.
 * @param {string} spec A package and version, such as `nodejs=24`.
 * @returns {Promise<boolean>} False when the machine has no conda client, or the installation failed.
 */
export async function installFromConda(folder, spec) {
  if (isInstalled(folder)) return true;
  const conda = findOnPath(['micromamba', 'mamba', 'conda']);
  if (!conda) return false;
  try {
    await installOnce(folder, () => {
      say(`Installing ${spec} from conda-forge into ${folder}…`);
      return runStep(conda, ['create', '-y', '-q', '-p', folder, '--override-channels', '-c', 'conda-forge', spec]);
    });
    return true;
  } catch (error) {
    say(messageOf(error));
    return false;
  }
}
