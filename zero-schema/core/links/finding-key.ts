import {urlKey} from './url-key.ts';

/** Equal for two spellings of one value, whatever their case and spacing. No address has such a key. */
export const textKey = (text: string): string => ` ${text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim()}`;

/** What makes two items one finding: the page of a link or, for an answer that has none, its text. */
export const findingKey = ({url, excerpt = ''}: {url: string; excerpt?: string}): string =>
  url ? urlKey(url) : textKey(excerpt);
