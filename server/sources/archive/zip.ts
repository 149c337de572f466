import {unzipSync, zipSync} from 'fflate';
import {MAX_UNZIPPED_BYTES} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Files} from './snapshot.ts';

export const zipFiles = (files: Files): Uint8Array => zipSync(Object.fromEntries(files));

export const isPoolFile = (path: string): boolean => /\.(?:md|pdf)$/i.test(path);

/** Nothing is written to disk, so a path in the archive is only a name. */
export function unzipFiles(bytes: Uint8Array): Files {
  let total = 0;
  try {
    const entries = unzipSync(bytes, {
      filter({name, originalSize}) {
        total += isPoolFile(name) ? originalSize : 0;
        if (total <= MAX_UNZIPPED_BYTES) return isPoolFile(name);
        throw new Refusal('limit', `This unzips to more than the limit of ${MAX_UNZIPPED_BYTES / 2 ** 20} MB.`);
      },
    });
    return new Map(Object.entries(entries).map(([path, content]) => [path.replaceAll('\\', '/'), content]));
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal('invalid', 'This is not a zip archive, or it is damaged.');
  }
}
