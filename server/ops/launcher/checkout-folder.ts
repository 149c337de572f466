import {createHash} from 'node:crypto';
import {existsSync, readFileSync, realpathSync, renameSync, statSync, writeFileSync} from 'node:fs';
import {basename, join, resolve} from 'node:path';
import {say} from './say.js';

const FOLDER_NAME = /^[\w-]+$/;

const readLine = (file: string): string | undefined =>
  existsSync(file) ? readFileSync(file, 'utf8').replace(/\n$/, '') : undefined;

function writeLine(file: string, line: string): void {
  if (readLine(file) === line) return;
  writeFileSync(`${file}.new`, `${line}\n`, {flush: true});
  renameSync(`${file}.new`, file);
}

/** Git's own folder moves with a checkout, and `git clean` spares it. A worktree's `.git` is a file that names it. */
function markerOf(checkout: string): string {
  const git = join(checkout, '.git');
  const gitDir = statSync(git, {throwIfNoEntry: false})?.isFile() ? readLine(git)?.replace(/^gitdir: /, '') : git;
  const folder = resolve(checkout, gitDir ?? git);
  return existsSync(folder) ? join(folder, 'winnow-folder') : join(checkout, '.winnow-folder');
}

/**
 * The folder under `parent` that is this checkout's own. The checkout remembers the folder's name, and `NAME.checkout`
 * remembers the checkout's place: a checkout that has moved keeps its folder, and a copy of one gets another.
 */
export function claimFolder(parent: string, checkout: string): string {
  const here = realpathSync(checkout);
  const ownerFile = (name: string): string => join(parent, `${name}.checkout`);

  function remembered(): string | undefined {
    const name = readLine(markerOf(here));
    if (!name || !FOLDER_NAME.test(name)) return undefined;
    const owner = readLine(ownerFile(name)) ?? here;
    const isCopy = existsSync(owner) && realpathSync(owner) !== here && readLine(markerOf(owner)) === name;
    if (!isCopy) return name;
    say(`${join(parent, name)} belongs to the checkout in ${owner}, so this one gets a data folder of its own.`);
    return undefined;
  }

  /** Made from the path, so that a checkout which is cloned again in the same place finds its data. */
  function byPlace(): string {
    for (let attempt = 0; ; attempt++) {
      const hash = createHash('sha256').update(`${attempt} ${here}`).digest('hex').slice(0, 8);
      const name = `${basename(here).replace(/\W+/g, '-').slice(0, 40)}-${hash}`;
      if ((readLine(ownerFile(name)) ?? here) === here) return name;
    }
  }

  const name = remembered() ?? byPlace();
  writeLine(ownerFile(name), here);
  writeLine(markerOf(here), name);
  return join(parent, name);
}
