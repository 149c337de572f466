import {figure} from '../../../zero-schema/core/words.ts';

export const megabytes = (bytes: number): string => `${figure(Math.ceil(bytes / 1024 / 1024))} MB`;

/** Someone's text, short enough to stand inside a message. */
export function quoted(text: string): string {
  const line = text.replace(/[\s\0]+/g, ' ').trim();
  return `“${line.length > 60 ? `${line.slice(0, 60).toWellFormed()}…` : line}”`;
}

/** "line 4", "lines 4 and 9", "lines 4, 9, 12 and 30 more". */
export function listed(noun: string, items: readonly (string | number)[]): string {
  if (items.length === 1) return `${noun} ${items[0]}`;
  const shown = items.length > 4 ? [...items.slice(0, 3), `${figure(items.length - 3)} more`] : items;
  return `${noun}s ${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
