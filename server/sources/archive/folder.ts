import {mkdir, readdir, readFile, writeFile} from 'node:fs/promises';
import {dirname, join, relative, sep} from 'node:path';
import type {Files} from './snapshot.ts';
import {isPoolFile} from './zip.ts';

/** Only into an empty folder: files left from an earlier export could hold what this one leaves out. */
export async function writeFolder(folder: string, files: Files): Promise<void> {
  await mkdir(folder, {recursive: true});
  if ((await readdir(folder)).length > 0) throw new Error(`${folder} is not empty. Name a new or empty folder.`);
  for (const [path, content] of files) {
    await mkdir(dirname(join(folder, path)), {recursive: true});
    await writeFile(join(folder, path), content);
  }
}

export async function readFolder(folder: string): Promise<Files> {
  const files: Files = new Map();
  for (const entry of await readdir(folder, {recursive: true, withFileTypes: true})) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile() && isPoolFile(path))
      files.set(relative(folder, path).replaceAll(sep, '/'), await readFile(path));
  }
  return files;
}
