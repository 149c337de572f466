import {fold} from '../../core/fold.ts';
import {type ReadAs, readAs} from '../records/notation.ts';
import {type PackState, UNTRIED} from '../targets/cell-status.ts';
import {bundleKeyOf, type Pack} from '../targets/pack.ts';
import type {Condition, ConditionOf, Filter} from './filter.ts';
import {outcomeOf} from './outcome.ts';
import {type FilterContext, keyOf, type Reading, type ReadRow} from './reading.ts';
import {type BoundPack, comparableReading, fillReading, foldedReading, packsReading, textReading} from './readings.ts';
import {hasStatus} from './status.ts';
import {comparable, valuesOf} from './typed-values.ts';

export type {FilterContext, FilterRow} from './reading.ts';
export type Predicate = (row: ReadRow) => boolean;

/** A condition in two steps: what it reads from a row, and whether that passes. */
export type Test<Value = unknown> = {reading: Reading<Value>; passes(value: Value): boolean};

const test = <Value>(reading: Reading<Value>, passes: (value: Value) => boolean): Test<Value> => ({reading, passes});

function rangeTest({columnId, min = '', max = ''}: ConditionOf<'range'>, as: ReadAs): Test {
  const [least, most] = [comparable(as, min), comparable(as, max)];
  // An end that cannot be read matches nothing. Ignoring it would send a bulk fire to rows that nobody meant.
  const isUnreadable = Boolean((least === null && min.trim()) || (most === null && max.trim()));
  return test(
    comparableReading(columnId, as),
    value => !isUnreadable && value !== null && (least === null || value >= least) && (most === null || value <= most),
  );
}

export function searchTest(text: string, columnIds: readonly string[]): Test {
  const words = fold(text).split(' ').filter(Boolean);
  return test(foldedReading(columnIds), whole => words.every(word => whole.includes(word)));
}

function statusTest({is, packKey}: ConditionOf<'status'>, inBundle: readonly Pack[], context: FilterContext): Test {
  const packs = inBundle.filter(({key}) => key === (packKey ?? key));
  const reading = packsReading(['status', is], packs, context, ({record, states}, bound) => {
    const has = ({pack, binding}: BoundPack): boolean =>
      hasStatus(is, pack, record, binding, states[pack.key] ?? UNTRIED);
    // A row is finalized once no category that has been fired is still open.
    const isClosed = (each: BoundPack): boolean => has(each) || !states[each.pack.key]?.runId;
    return bound.some(has) && (is !== 'finalized' || bound.every(isClosed));
  });
  const isOfCells = is === 'missing' || is === 'no-data' || is === 'by-rule';
  return test(isOfCells ? {...reading, bundleKeys: []} : reading, Boolean);
}

const statesReading = <Value>(
  name: unknown,
  packs: readonly Pack[],
  of: (states: PackState[]) => Value,
): Reading<Value> => ({
  key: keyOf(name, ...packs.map(({key}) => key)),
  columnIds: [],
  bundleKeys: packs.map(bundleKeyOf),
  of: ({states}) => of(packs.flatMap(({key}) => states[key] ?? [])),
});

function compileCondition(condition: Condition, context: FilterContext): Test {
  const {columns, packs} = context;
  const inBundle = 'bundleKey' in condition ? packs.filter(pack => bundleKeyOf(pack) === condition.bundleKey) : [];
  const column = 'columnId' in condition ? columns.find(({id}) => id === condition.columnId) : undefined;
  const type = column?.type ?? 'text';
  switch (condition.kind) {
    case 'status':
      return statusTest(condition, inBundle, context);
    case 'outcome': {
      // A batch may have fired packs of several bundles.
      const {batchId, is} = condition;
      const reading = statesReading(
        ['outcome', batchId],
        batchId ? packs : inBundle,
        all => outcomeOf(all, batchId) ?? null,
      );
      return test(reading, outcome => outcome === is);
    }
    case 'pending':
      return test(
        statesReading('pending', inBundle, states => states.reduce((sum, {counts}) => sum + counts.pending, 0)),
        pending => pending >= (condition.min ?? 0) && pending <= (condition.max ?? Infinity),
      );
    case 'assignee':
      return test({key: 'assignee', columnIds: [], of: ({record}) => record.assigneeId}, id => id === condition.userId);
    case 'missing':
    case 'filled':
      return test(fillReading(condition.columnId), fill => fill === condition.kind);
    case 'contains': {
      const part = fold(condition.text).trim();
      return test(foldedReading([condition.columnId]), text => text.includes(part) === !condition.not);
    }
    case 'range':
      return rangeTest(condition, column ? readAs(column) : {type});
    case 'values': {
      const chosen = new Set(condition.values);
      const isChosen = (value: string): boolean => chosen.has(value);
      return test(textReading(condition.columnId), text => valuesOf(type, text).some(isChosen) === !condition.not);
    }
    case 'search':
      return searchTest(condition.text, columns.map(({id}) => id).sort());
    case 'records': {
      const ids = new Set(condition.ids);
      return test({key: 'id', columnIds: [], of: ({record}) => record.id}, id => ids.has(id) === !condition.not);
    }
  }
}

export const compileTests = (filter: Filter, context: FilterContext): Test[] =>
  filter.map(condition => compileCondition(condition, context));

export function compileFilter(filter: Filter, context: FilterContext): Predicate {
  const tests = compileTests(filter, context);
  return row => tests.every(({reading, passes}) => passes(reading.of(row)));
}
