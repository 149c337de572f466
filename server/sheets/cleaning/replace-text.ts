import {MAX_CELL_LENGTH} from '../../../zero-schema/core/limits.ts';
import {literally} from '../../../zero-schema/core/literally.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {CleaningOf} from '../../../zero-schema/sheets/cleaning/cleaning.ts';

const IN_WORD = String.raw`[\p{L}\p{N}\p{M}]`;

function compile({find, match, matchCase}: CleaningOf<'replace'>): RegExp {
  const literal = literally(find);
  const source = {
    part: literal,
    word: `(?<!${IN_WORD})${literal}(?!${IN_WORD})`,
    cell: String.raw`^\s*${literal}\s*$`,
    pattern: find,
  }[match];
  try {
    return new RegExp(source, matchCase ? 'gu' : 'giu');
  } catch (error) {
    throw new Refusal('invalid', `That pattern cannot be read: ${String(error).split(': ').at(-1)?.toLowerCase()}.`);
  }
}

/** A result that is too long for a cell is cut short, still too long, so that it cannot fill the memory first. */
export function replacer(cleaning: CleaningOf<'replace'>): (text: string) => string {
  const {replaceWith, match} = cleaning;
  const pattern = compile(cleaning);
  const replacement = (found: RegExpExecArray): string =>
    match === 'pattern'
      ? replaceWith.replace(/\$([$&1-9])/g, (_, name) => (name === '$' ? '$' : (found[Number(name) || 0] ?? '')))
      : replaceWith;
  return text => {
    let [result, at] = ['', 0];
    for (const found of text.matchAll(pattern)) {
      result += text.slice(at, found.index) + replacement(found);
      at = found.index + found[0].length;
      if (result.length > MAX_CELL_LENGTH) break;
    }
    return result + text.slice(at);
  };
}
