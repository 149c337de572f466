import {type PackStates, UNTRIED} from '../fires/pulse-state.ts';
import {bindPack} from '../packs/binding.ts';
import {bundleKeyOf, type Pack} from '../packs/pack.ts';
import type {Column, Sheet, SheetRecord} from '../schema.ts';
import {isFilled, isMissing} from '../sheets/cell.ts';
import type {Condition, Filter} from './filter.ts';
import {hasStatus} from './status.ts';

/** A record with the pulse states of the bundles in play. */
export type FilterRow = {record: SheetRecord; states: PackStates};
export type FilterContext = {sheet: Sheet; columns: readonly Column[]; packs: readonly Pack[]};
export type Predicate = (row: FilterRow) => boolean;

function compileCondition(condition: Condition, {sheet, columns, packs}: FilterContext): Predicate {
  switch (condition.kind) {
    case 'status': {
      const bound = packs
        .filter(pack => bundleKeyOf(pack) === condition.bundleKey)
        .map(pack => ({pack, targetId: bindPack(pack, sheet, columns).target?.id}));
      return ({record, states}) =>
        bound.some(({pack, targetId}) => hasStatus(condition.is, pack, record, targetId, states[pack.key] ?? UNTRIED));
    }
    case 'missing':
      return ({record}) => isMissing(record, condition.columnId);
    case 'filled':
      return ({record}) => isFilled(record, condition.columnId);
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
