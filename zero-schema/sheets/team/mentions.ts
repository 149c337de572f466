import {fold} from '../../core/fold.ts';

type Named = {name: string};

const LONGEST_NAME = 200;
/** Not the @ of an e-mail address or of a link to a profile. */
const SIGN = /(?<![\p{L}\p{N}_./@-])@/gu;

const begins = (text: string, name: string): boolean =>
  name !== '' && text.startsWith(name) && !/^(?:[\p{L}\p{N}@]|[.-][\p{L}\p{N}])/u.test(text.slice(name.length));

/** Who `@` names in a text: by their whole name, the longest that fits, or by a first name that only one of them has. */
export function mentionedIn<Person extends Named>(text: string, people: readonly Person[]): Person[] {
  const named = people.map(person => ({person, name: fold(person.name).trim()}));
  const found = [...text.matchAll(SIGN)].flatMap(({index}) => {
    const after = text.slice(index + 1, index + 2 + LONGEST_NAME);
    if (!/^\S/.test(after)) return [];
    const rest = fold(after);
    const whole = named.filter(({name}) => begins(rest, name));
    const longest = Math.max(...whole.map(({name}) => name.length));
    if (whole.length > 0) return whole.filter(({name}) => name.length === longest);
    const first = named.filter(({name}) => begins(rest, name.split(' ')[0] ?? ''));
    return first.length === 1 ? first : [];
  });
  return [...new Set(found.map(({person}) => person))];
}

/** For a comment that is being written: where an unfinished `@name` starts, and who it could be. */
export function mentionBeingTyped<Person extends Named>(
  beforeCaret: string,
  people: readonly Person[],
): {start: number; matches: Person[]} | undefined {
  const start = [...beforeCaret.matchAll(SIGN)].at(-1)?.index;
  if (start === undefined || /\s$/.test(beforeCaret)) return undefined;
  const typed = fold(beforeCaret.slice(start + 1));
  const matches = people.filter(({name}) => ` ${fold(name)}`.includes(` ${typed}`) && fold(name) !== typed);
  return matches.length > 0 ? {start, matches} : undefined;
}
