import {fold} from '../../core/fold.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import type {Column} from '../../schema.ts';
import {type Condition, type Filter, type Sort, STATUSES} from '../../sheets/filters/filter.ts';

type Named = Pick<Column, 'id' | 'name'>;

const USAGE =
  'Write a column and then = Leeds, != Leeds, contains trust, does not contain trust, >= 100, <= 100, is missing or is filled.';

const unquoted = (text: string): string => text.trim().replace(/^["“](.*)["”]$/s, '$1');

/** The column whose name begins the text, and what follows. Names hold spaces and commas, so the longest wins. */
function leadingColumn(text: string, columns: readonly Named[]): [id: string, rest: string] {
  for (const {id, name} of columns.toSorted((a, b) => b.name.length - a.name.length)) {
    for (const length of [name.length, name.length + 2]) {
      const isWhole = !/^[\p{L}\p{N}]/u.test(text.slice(length));
      if (isWhole && fold(unquoted(text.slice(0, length))) === fold(name)) return [id, text.slice(length).trim()];
    }
  }
  const names = columns.slice(0, 12).map(({name}) => name);
  throw new Refusal('invalid', `“${text}” does not begin with a column’s name, such as ${names.join(', ')}.`);
}

function readCondition(text: string, columns: readonly Named[], bundleKey: string): Condition {
  const status = STATUSES.find(each => each === fold(text).replace(/^to /, '').replace(' ', '-'));
  if (status) return {kind: 'status', bundleKey, is: status};
  const [columnId, rest] = leadingColumn(text, columns);
  const [, absence, presence] = /^(?:is )?(?:(missing|empty)|(filled|not empty))$/i.exec(rest) ?? [];
  if (absence || presence) return {kind: absence ? 'missing' : 'filled', columnId};
  const [, sign = '', after = ''] =
    /^(!=|[<>]?=|[<>]|(?:is not|is|contains|does not contain)(?=\s))(.+)$/is.exec(rest) ?? [];
  const value = unquoted(after);
  const operator = sign.toLowerCase();
  if (operator === '=' || operator === 'is') return {kind: 'values', columnId, values: [value]};
  if (operator === '!=' || operator === 'is not') return {kind: 'values', columnId, values: [value], not: true};
  if (operator === 'contains') return {kind: 'contains', columnId, text: value};
  if (operator === 'does not contain') return {kind: 'contains', columnId, text: value, not: true};
  if (operator === '>=') return {kind: 'range', columnId, min: value};
  if (operator === '<=') return {kind: 'range', columnId, max: value};
  throw new Refusal('invalid', operator ? `A range includes its ends, so write ${operator}=.` : USAGE);
}

const slotOf = (condition: Condition): string => {
  const kind = condition.kind === 'filled' ? 'missing' : condition.kind;
  const isNegated = condition.kind === 'contains' && condition.not;
  return `${kind} ${'columnId' in condition ? condition.columnId : ''} ${isNegated ? 'not' : ''}`;
};

/** Adds a condition, in place of one of its kind on that column. The two ends of a range add up. */
export function readFilter(text: string, columns: readonly Named[], bundleKey: string, now: Filter): Filter {
  if (!text) return [];
  const condition = readCondition(text, columns, bundleKey);
  const old = now.find(each => slotOf(each) === slotOf(condition));
  return [
    ...now.filter(each => each !== old),
    old?.kind === 'range' && condition.kind === 'range' ? {...old, ...condition} : condition,
  ];
}

export function readSort(text: string, columns: readonly Named[]): Sort {
  if (!text) return [];
  const [columnId, rest] = leadingColumn(text, columns);
  const read = /^(?:(desc(?:ending)?)|asc(?:ending)?)?\s*(?:,\s*(.*))?$/is.exec(rest);
  if (!read) throw new Refusal('invalid', 'After a column write desc, or a comma and another column.');
  return [{columnId, descending: read[1] !== undefined}, ...readSort(read[2] ?? '', columns)];
}
