import {fold} from '../../../zero-schema/core/fold.ts';

const SLUG_LENGTH = 50;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** Lower-case ASCII, since file systems disagree about case, accents and everything else. */
export function slugOf(text: string, fallback: string): string {
  const slug = fold(text)
    .replace(/[^a-z\d]+/g, '-')
    .replace(/^-/, '')
    .slice(0, SLUG_LENGTH)
    .replace(/-$/, '');
  return RESERVED_ON_WINDOWS.test(slug) ? `${slug}-${fallback}` : slug || fallback;
}

/** Gives each path once, numbering any that is asked for again. */
export function pathDealer(): (wanted: string) => string {
  const taken = new Set<string>();
  return wanted => {
    let path = wanted;
    for (let number = 2; taken.has(path); number++) path = `${wanted}-${number}`;
    taken.add(path);
    return path;
  };
}
