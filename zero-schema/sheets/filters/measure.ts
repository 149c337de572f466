import * as v from 'valibot';
import {MAX_COLUMNS} from '../../core/limits.ts';
import {Id} from '../../core/verbs/args.ts';
import type {CellSource} from '../records/cell.ts';
import {PackKey} from '../targets/pack.ts';
import {suggestionIn} from '../targets/suggestion.ts';
import {compileTests} from './evaluate.ts';
import {FilterSchema} from './filter.ts';
import {type FilterContext, keyOf, type Reading, type ReadRow} from './reading.ts';
import {type BoundPack, packsReading} from './readings.ts';
import {waitingIn} from './status.ts';

const PackKeys = v.pipe(v.array(PackKey), v.maxLength(MAX_COLUMNS));
const ColumnIds = v.pipe(v.array(Id), v.maxLength(MAX_COLUMNS));

const EachSchema = v.variant('kind', [
  /** Cells by how they came to be as they are. */
  v.object({kind: v.literal('cells'), columnIds: ColumnIds, are: v.picklist(['accepted', 'by-rule'])}),
  /** Findings that wait for a decision. */
  v.object({kind: v.literal('waiting'), packKeys: PackKeys}),
  /** Cells that show a value to accept. */
  v.object({kind: v.literal('suggestions'), packKeys: PackKeys}),
]);

/** Something to count: the rows that pass a filter, or with `not` those that fail it, or `each` such thing in them. */
export const MeasureSchema = v.object({
  filter: FilterSchema,
  not: v.optional(v.boolean()),
  each: v.optional(EachSchema),
});

export type Measure = v.InferOutput<typeof MeasureSchema>;
type Each = v.InferOutput<typeof EachSchema>;

const IS = {
  accepted: (source?: CellSource) => source?.kind === 'accepted',
  'by-rule': (source?: CellSource) => source?.rule !== undefined,
};

function countInPack(kind: Each['kind'], {record, states}: ReadRow, {pack, binding}: BoundPack): number {
  const state = states[pack.key];
  if (!state) return 0;
  if (kind === 'suggestions') return suggestionIn(pack, record, binding, state) ? 1 : 0;
  const {pending, stale} = waitingIn(pack, record, binding, state);
  return pending + stale;
}

function eachReading(each: Each, context: FilterContext): Reading<number> {
  if (each.kind === 'cells') {
    const {columnIds, are} = each;
    const of = ({record}: ReadRow): number => columnIds.filter(id => IS[are](record.sources[id])).length;
    return {key: keyOf(are, columnIds), columnIds, withSources: true, of};
  }
  const packs = context.packs.filter(({key}) => each.packKeys.includes(key));
  return packsReading(each.kind, packs, context, (row, bound) =>
    bound.reduce((sum, pack) => sum + countInPack(each.kind, row, pack), 0),
  );
}

export type Counter = {
  /** Counters with one key count alike. */
  key: string;
  readings: Reading[];
  /** What a row counts for, given the value of the reading at each index. */
  from(valueAt: (index: number) => unknown): number;
  of(row: ReadRow): number;
};

export function compileMeasure({filter, not = false, each}: Measure, context: FilterContext): Counter {
  const tests = compileTests(filter, context);
  const readings = [...tests.map(({reading}) => reading), ...(each ? [eachReading(each, context)] : [])];
  function from(valueAt: (index: number) => unknown): number {
    if (tests.every(({passes}, index) => passes(valueAt(index))) === not) return 0;
    return each ? Number(valueAt(tests.length)) : 1;
  }
  return {
    key: keyOf(filter, not, ...readings.map(({key}) => key)),
    readings,
    from,
    of: row => from(index => readings[index]?.of(row)),
  };
}
