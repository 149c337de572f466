import {compact, distinctiveWords} from '../../pages/name-fit.ts';
import {fold} from '../../pages/words.ts';

const SMALL_WORDS = new Set(
  'the of and for a de du des la le les l d der die das und fur el y et inc ltd llc limited gmbh ggmbh ev plc cic'.split(
    ' ',
  ),
);
const HANDLE_PADDING = /^(?:the|weare)|(?:official|org|hq|uk|usa|fdn|fndn|found)$/g;

const words = (text: string): string[] =>
  fold(text.replace(/['’]|(?<=\b\p{L})\./gu, ''))
    .split(' ')
    .filter(word => word && !SMALL_WORDS.has(word));

const distinctive = (all: string[]): string[] => distinctiveWords(all.join(' '));

export const isSameName = (a: string, b: string): boolean =>
  words(a).length > 0 && words(a).join('') === words(b).join('');

/** From 0 to 1: whether a text has the whole name, all of its words, or only those that set it apart. */
export function textFit(name: string, text: string): number {
  const [wanted, given] = [words(name), words(text)];
  if (!wanted.length) return 0;
  if (` ${given.join(' ')} `.includes(` ${wanted.join(' ')} `)) return 1;
  if (wanted.every(word => given.includes(word))) return 0.7;
  return distinctive(wanted).every(word => given.includes(word)) ? 0.4 : 0;
}

/** From 0 to 1: how well a handle or a domain's label spells the name. Strict, as a search hit can be anyone's. */
export function labelFit(name: string, label: string): number {
  const all = words(name);
  const given = compact(label);
  if (!all.length || !given) return 0;
  const spellings = [given, given.replace(HANDLE_PADDING, '')];
  const spells = (parts: string[]): boolean => spellings.includes(parts.join(''));
  if (spells(all) || spells(fold(name).split(' '))) return 1;
  const own = distinctive(all);
  if (spells(own)) return 0.8;
  if (all.length >= 3 && spells(all.map(word => word.charAt(0)))) return 0.6;
  const isPartOfName = all.some((_, from) => all.some((_, to) => to >= from && spells(all.slice(from, to + 1))));
  if (isPartOfName && own.some(word => given.includes(word))) return 0.6;
  return own.join('').length >= 5 && given.includes(own.join('')) ? 0.4 : 0;
}

/** The parts of a title such as "Acme Trust (@acme) | Home". */
export const titleParts = (title: string): string[] => title.split(/\s[|–—·•/-]\s|:\s|\s\(/);
