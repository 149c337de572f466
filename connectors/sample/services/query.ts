import {foldWords} from '../../../zero-schema/core/fold.ts';
import {WIRES} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {WIRE} from '../publishers.ts';

export type Term = {field: 'text' | 'phrase' | 'site' | 'title' | 'url'; value: string};

/** Each group is a run of terms joined by OR. */
export type Query = {groups: Term[][]; excluded: Term[]; withinDays: number};

const FIELDS: Record<string, Term['field']> = {
  site: 'site',
  domain: 'site',
  domainis: 'site',
  intitle: 'title',
  inurl: 'url',
};
const UNIT_DAYS: Record<string, number> = {h: 1 / 24, d: 1, w: 7, m: 31, y: 366};
const TOKEN = /(-?)(?:([a-z]+):(?!\/\/))?(?:"([^"]*)"|([^\s()"]+))/g;

/** Reads a span such as "7d" or "month". Anything else is no limit. */
export function spanInDays(span: string | null): number {
  const [, count, unit = ''] = /^(\d*)([a-z])/.exec(span ?? '') ?? [];
  return Number(count || 1) * (UNIT_DAYS[unit] ?? Number.POSITIVE_INFINITY);
}

/** Reads quotes, OR, a leading minus, `site:`, `intitle:`, `inurl:` and `when:`. Other operators are ignored. */
export function parseQuery(text: string): Query {
  const query: Query = {groups: [], excluded: [], withinDays: Number.POSITIVE_INFINITY};
  let joins = false;
  for (const [token, minus, operator, phrase, word = ''] of text.matchAll(TOKEN)) {
    if (operator === 'when') query.withinDays = spanInDays(word);
    const field = operator ? FIELDS[operator] : phrase === undefined ? 'text' : 'phrase';
    const value =
      field === 'site' ? word.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|\/$/g, '') : foldWords(phrase ?? word);
    if (field && value && token !== 'OR' && token !== 'AND') {
      const group = minus ? query.excluded : joins ? query.groups.at(-1) : undefined;
      // The sample's own wire stands in for the real ones.
      const term = {field, value: field === 'site' && WIRES.includes(value) ? WIRE.host : value};
      if (group) group.push(term);
      else query.groups.push([term]);
    }
    joins = token === 'OR';
  }
  return query;
}
