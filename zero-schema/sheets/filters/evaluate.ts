import {fold} from '../../core/fold.ts';
import type {Column, Sheet, SheetRecord} from '../../schema.ts';
import {cellText, isFilled, isMissing} from '../records/cell.ts';
import {type ReadAs, readAs} from '../records/notation.ts';
import {bindPack} from '../targets/binding.ts';
import {type PackState, type PackStates, UNTRIED} from '../targets/cell-status.ts';
import {bundleKeyOf, type Pack} from '../targets/pack.ts';
import type {Condition, ConditionOf, Filter} from './filter.ts';
import {outcomeOf} from './outcome.ts';
import {hasStatus} from './status.ts';
import {comparable, valuesOf} from './typed-values.ts';

/** A record with the pulse states of the bundles in play. */
export type FilterRow = {record: SheetRecord; states: PackStates};
export type FilterContext = {sheet: Sheet; columns: readonly Column[]; packs: readonly Pack[]};
export type Predicate = (row: FilterRow) => boolean;

function compileRange({columnId, min = '', max = ''}: ConditionOf<'range'>, as: ReadAs): Predicate {
  const [least, most] = [comparable(as, min), comparable(as, max)];
  // An end that cannot be read matches nothing. Ignoring it would send a bulk fire to rows that nobody meant.
  if ((least === null && min.trim()) || (most === null && max.trim())) return () => false;
  return ({record}) => {
    const value = comparable(as, cellText(record, columnId));
    return value !== null && (least === null || value >= least) && (most === null || value <= most);
  };
}

function compileSearch(text: string, columns: readonly Column[]): Predicate {
  const words = fold(text).split(' ').filter(Boolean);
  return ({record}) => {
    const whole = fold(columns.map(({id}) => cellText(record, id)).join(' '));
    return words.every(word => whole.includes(word));
  };
}

function compileCondition(condition: Condition, {sheet, columns, packs}: FilterContext): Predicate {
  const inBundle = 'bundleKey' in condition ? packs.filter(pack => bundleKeyOf(pack) === condition.bundleKey) : [];
  const statesOf = ({states}: FilterRow): PackState[] => inBundle.map(pack => states[pack.key] ?? UNTRIED);
  const column = 'columnId' in condition ? columns.find(({id}) => id === condition.columnId) : undefined;
  const type = column?.type ?? 'text';
  switch (condition.kind) {
    case 'status': {
      const bound = inBundle
        .filter(({key}) => key === (condition.packKey ?? key))
        .map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
      return ({record, states}) => {
        const has = ({pack, binding}: (typeof bound)[number]): boolean =>
          hasStatus(condition.is, pack, record, binding, states[pack.key] ?? UNTRIED);
        // A row is finalized once no category that has been fired is still open.
        const isClosed = (each: (typeof bound)[number]): boolean => has(each) || !states[each.pack.key]?.runId;
        return bound.some(has) && (condition.is !== 'finalized' || bound.every(isClosed));
      };
    }
    case 'outcome':
      // A batch may have fired packs of several bundles.
      return row =>
        outcomeOf(condition.batchId ? Object.values(row.states) : statesOf(row), condition.batchId) === condition.is;
    case 'pending':
      return row => {
        const pending = statesOf(row).reduce((sum, state) => sum + state.counts.pending, 0);
        return pending >= (condition.min ?? 0) && pending <= (condition.max ?? Infinity);
      };
    case 'assignee':
      return ({record}) => record.assigneeId === condition.userId;
    case 'missing':
      return ({record}) => isMissing(record, condition.columnId);
    case 'filled':
      return ({record}) => isFilled(record, condition.columnId);
    case 'contains': {
      const part = fold(condition.text).trim();
      return ({record}) => fold(cellText(record, condition.columnId)).includes(part) === !condition.not;
    }
    case 'range':
      return compileRange(condition, column ? readAs(column) : {type});
    case 'values': {
      const chosen = new Set(condition.values);
      return ({record}) =>
        valuesOf(type, cellText(record, condition.columnId)).some(value => chosen.has(value)) === !condition.not;
    }
    case 'search':
      return compileSearch(condition.text, columns);
    case 'records': {
      const ids = new Set(condition.ids);
      return ({record}) => ids.has(record.id);
    }
  }
}

export function compileFilter(filter: Filter, context: FilterContext): Predicate {
  const predicates = filter.map(condition => compileCondition(condition, context));
  return row => predicates.every(passes => passes(row));
}
