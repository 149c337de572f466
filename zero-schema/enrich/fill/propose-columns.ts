import {foldWords} from '../../core/fold.ts';
import type {Column} from '../../schema.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

/** Some filled cells of a column. */
export type ColumnSample = {column: Column; texts: readonly string[]};

/** A handle such as "@acme" is a profile too. A bare number, such as a coordinate, is not. */
const HANDLE = /^@?(?=.*\p{L})[\p{L}\d_.@-]{2,80}$/u;

/** How sure it is that a column holds a pack's field, from 0 to 3. Content can rule a header out. */
function fit(pack: Pack, {column, texts}: ColumnSample): number {
  const field = fieldOf(pack);
  const header = foldWords(column.name);
  const isNamed = header === foldWords(pack.target) || field.headers?.test(header) === true;
  const share = (fits: (text: string) => boolean): number => texts.filter(fits).length / texts.length;
  const fits = (text: string): boolean => field.fits?.(text) ?? true;
  if (!isNamed) return field.isDistinctive && share(fits) >= 0.8 ? 1 : 0;
  if (texts.length === 0) return 2;
  return share(text => fits(text) || (field.reads.by === 'profile' && HANDLE.test(text.trim()))) >= 0.5 ? 3 : 0;
}

/** The existing column that each pack most likely fills, by pack key. No column goes to two. */
export function proposeColumns(packs: readonly Pack[], samples: readonly ColumnSample[]): Map<string, string> {
  const pairs = packs.flatMap(pack => samples.map(sample => ({pack, id: sample.column.id, fit: fit(pack, sample)})));
  const proposed = new Map<string, string>();
  for (const {pack, id} of pairs.filter(({fit}) => fit > 0).sort((a, b) => b.fit - a.fit)) {
    if (!proposed.has(pack.key) && !proposed.values().some(taken => taken === id)) proposed.set(pack.key, id);
  }
  return proposed;
}
