import {fold} from '../../core/fold.ts';
import {shortUrl} from '../../core/links/url-key.ts';
import {type ColumnType, cellLines} from '../records/cell.ts';
import {dateOf, emailOf, isChecked, numberOf, phoneOf} from '../records/cell-values.ts';
import type {ReadAs} from '../records/notation.ts';

/** A longer number is the larger. The leading zero keeps the whole where digits stand among other characters. */
function numberKey(digits: string): string {
  const bare = digits.startsWith('0') ? digits.replace(/^0+(?=\d)/, '') : digits;
  return `0${String.fromCharCode(bare.length)}${bare}`;
}

/** Orders by `<` as people order words: without case or accents, and "Fund 9" before "Fund 10". */
export const textKey = (text: string): string => fold(text).trim().replace(/\d+/g, numberKey);

/** What a column makes of a text, for ranges and sorting. Null when it is empty or cannot be read. */
export function comparable({type, notation}: ReadAs, text: string): number | string | null {
  if (!text.trim()) return null;
  if (type === 'number') return numberOf(text, notation);
  if (type === 'date') return dateOf(text, notation);
  if (type === 'email') return emailOf(text)?.toLowerCase() ?? null;
  if (type === 'phone') return phoneOf(text);
  if (type === 'checkbox') {
    const checked = isChecked(text);
    return checked === null ? null : Number(checked);
  }
  return textKey(type === 'url' || type === 'links' ? shortUrl(text.trim()).replace(/^www\./i, '') : text);
}

/** The values that a cell counts under: one for each link of a list, and "true" or "false" for a checkbox. */
export function valuesOf(type: ColumnType, text: string): string[] {
  if (type === 'checkbox') return [String(isChecked(text) ?? text.trim())];
  const values = type === 'links' ? [...new Set(cellLines(text))] : [text.trim()];
  return values.length > 0 ? values : [''];
}
