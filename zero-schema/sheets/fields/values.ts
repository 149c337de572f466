import {textKey} from '../../core/links/finding-key.ts';
import {urlKey} from '../../core/links/url-key.ts';
import type {Field} from './field.ts';
import {FIELD_KEYS, FIELDS} from './fields.ts';

/** Equal for two spellings of one link or value. */
export const valueKey = (field: Field, text: string): string =>
  field.holds === 'value' ? textKey(field.normalise?.(text) ?? text) : urlKey(text);

/** Why a text is probably in the wrong column, such as a LinkedIn link under X. */
export function doubtAbout(field: Field, text: string): string | undefined {
  if (!field.isDistinctive || field.fits?.(text)) return undefined;
  const other = FIELD_KEYS.map(key => FIELDS[key]).find(each => each.isDistinctive && each.fits?.(text));
  return other && `This looks like a link to ${other.name}, not to ${field.name}.`;
}
