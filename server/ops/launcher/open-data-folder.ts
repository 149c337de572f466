import {existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, rmdirSync, rmSync} from 'node:fs';
import {join, resolve} from 'node:path';
import {isCheckout, packageRoot, userDataDir} from '../../core/paths.js';
import {claimFolder} from './checkout-folder.ts';
import {lockFile} from './data-folder.ts';
import {doOnce, tryLock} from './lock.js';
import {finishMove, moveFolder} from './move-folder.ts';
import {stopOrphans} from './orphans.ts';
import {clusterProcess} from './postgres-cluster.ts';
import {messageOf, say} from './say.js';

function makeFolder(folder: string): string {
  try {
    mkdirSync(folder, {recursive: true, mode: 0o700});
  } catch (error) {
    throw new Error(`Cannot keep data in ${folder} (${messageOf(error)}). Set WINNOW_DATA_DIR to another folder.`);
  }
  return folder;
}

/** Takes the data out of the checkout, where `git clean` would erase it. Gives the folder that holds it afterwards. */
async function moveOut(inner: string, own: string): Promise<string> {
  finishMove(inner, own);
  if (!lstatSync(inner, {throwIfNoEntry: false})) return own;
  if (!existsSync(inner))
    throw new Error(`${inner} is a link to a folder that is missing. Bring that back, or delete the link.`);
  if (existsSync(own) && readdirSync(own).length > 0) {
    const holdsData = ['secrets.json', 'postgres'].some(name => existsSync(join(inner, name)));
    if (!holdsData || realpathSync(inner) === realpathSync(own)) return own;
    throw new Error(
      `This checkout has two data folders, ${inner} and ${own}, and neither was changed. ` +
        'Move away the one that you do not want, or choose one with WINNOW_DATA_DIR.',
    );
  }
  const release = tryLock(lockFile(inner));
  if (!release) return inner;
  try {
    await stopOrphans(inner);
    if (clusterProcess(inner)) return inner;
    say(`Moving your data from ${inner} to ${own}, where git cannot erase it…`);
    if (existsSync(own)) rmdirSync(own);
    moveFolder(inner, own);
    return own;
  } catch (error) {
    if (!existsSync(inner)) throw error;
    say(`Your data stays in ${inner}, since it could not be moved (${messageOf(error)}). "git clean" would erase it.`);
    return inner;
  } finally {
    release();
    // The lock went with the folder.
    rmSync(lockFile(own), {force: true});
  }
}

/** The data folder, made if need be. `checkout` is null for an installed package. */
export async function openDataFolder(checkout: string | null = isCheckout ? packageRoot : null): Promise<string> {
  if (process.env.WINNOW_DATA_DIR) return makeFolder(resolve(process.env.WINNOW_DATA_DIR));
  if (!checkout) return makeFolder(join(userDataDir(), 'winnow'));
  const parent = makeFolder(join(userDataDir(), 'winnow-checkouts'));
  let folder = '';
  await doOnce(
    lockFile(parent),
    () => folder !== '',
    async () => {
      folder = makeFolder(await moveOut(join(checkout, '.winnow'), claimFolder(parent, checkout)));
    },
  );
  return folder;
}
