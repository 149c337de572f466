import {literally} from '../../zero-schema/core/literally.ts';

export const KEY_MASK = '(your key)';

/** Keys this short are placeholders such as "none", and would match inside ordinary words. */
const SHORT_KEY = 8;
const ENTITIES: Record<string, string> = {'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;'};

const anyCase = (hex: string): string => hex.replace(/[a-f]/g, digit => `[${digit}${digit.toUpperCase()}]`);

/** The ways in which a reply may write one character: plain, or escaped for an address, JSON or HTML. */
function spellings(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const bytes = Buffer.from(character);
  const code = character.charCodeAt(0);
  const forms = [
    anyCase(bytes.toString('hex')).replace(/(?:\d|\[..\]){2}/g, '%(?:25)*$&'),
    `\\\\u${anyCase(code.toString(16).padStart(4, '0'))}`,
    `&#(?:0*${code}|[xX]0*${anyCase(code.toString(16))});`,
    ENTITIES[character],
    character === ' ' && '\\+',
    code > 127 && bytes.toString('latin1'),
    `\\\\?${literally(character)}`,
  ];
  return `(?:${forms.filter(Boolean).join('|')})`;
}

export type Mask = {text(text: string): string; bytes(bytes: Uint8Array): Uint8Array};

/** Replaces a key, however it is escaped, with the words "(your key)". */
export function createMask(key: string | undefined): Mask {
  const secret = key?.trim();
  if (!secret) return {text: text => text, bytes: bytes => bytes};
  const spelt = [...secret].map(spellings).join('');
  const pattern = new RegExp(secret.length < SHORT_KEY ? `(?:(?<=%3[dD])|(?<!\\w))${spelt}(?!\\w)` : spelt, 'g');
  const text = (value: string): string => value.replace(pattern, KEY_MASK);
  // Latin-1 maps each byte to one character and back, so the rest of the body is untouched whatever it holds.
  return {text, bytes: bytes => Buffer.from(text(Buffer.from(bytes).toString('latin1')), 'latin1')};
}
