import {parse, stringify} from 'yaml';
import {escapeText, unescapeText} from '../markdown-text.ts';

/** Every string is quoted and on one line, so nothing in it can end the front matter or change its type. */
const YAML_STYLE = {
  defaultStringType: 'QUOTE_DOUBLE',
  defaultKeyType: 'PLAIN',
  doubleQuotedAsJSON: true,
  aliasDuplicateObjects: false,
  lineWidth: 0,
} as const;

/** JSON leaves these as they are, but YAML does not allow them bare. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;

export function writeDocument(front: object, blocks: readonly string[]): Uint8Array {
  const yaml = stringify(front, YAML_STYLE).replace(
    UNPRINTABLE,
    character => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return Buffer.from(`---\n${yaml}---\n\n${blocks.map(block => `${block}\n\n`).join('')}`);
}

export function readDocument(bytes: Uint8Array): {front: unknown; body: string} {
  const text = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
  const match = /^---\n([\s\S]*?\n)---(?:\n|$)/.exec(text);
  if (!match) throw new Error('It does not start with front matter between two lines of ---.');
  return {front: parse(match[1] ?? ''), body: `\n${text.slice(match[0].length)}`};
}

/** People's text under a heading. It is escaped, so it holds no heading of its own. */
export const textUnder = (heading: string, text: string): string => `${heading}\n\n${escapeText(text)}`;

/** `next` ends the text: a person who edits the file may add headings of their own before it. */
export function readTextUnder(body: string, heading: string, next?: string): string {
  const at = body.indexOf(`\n${heading}\n`);
  if (at < 0) return '';
  const rest = body.slice(at + heading.length + 2).replace(/^\n/, '');
  const end = next ? rest.indexOf(`\n\n${next}\n`) : -1;
  return unescapeText(end < 0 ? rest.replace(/\n\n?$/, '') : rest.slice(0, end));
}
