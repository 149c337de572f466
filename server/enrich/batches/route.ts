import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {isStale, obstacleTo} from '../../../zero-schema/enrich/fires/chain.ts';
import {subjectOf, tokensIn} from '../../../zero-schema/enrich/fires/templates.ts';
import type {FilterContext, FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {outcomeOfFires} from '../../../zero-schema/sheets/filters/outcome.ts';
import {needsValue} from '../../../zero-schema/sheets/filters/status.ts';
import {hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {type Binding, bindPack, columnNamed, countryColumn} from '../../../zero-schema/sheets/targets/binding.ts';
import {type Chip, type FireStatus, isLive, UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {FirePlan} from '../fires/plan-fire.ts';

/** One ended fire of a batch on a row. */
export type Try = {
  fireId: string;
  packKey: string;
  stepId: string;
  status: FireStatus;
  cause: FailureCause | null;
  httpStatus: number | null;
};

export type Leg = {pack: Pack; binding: Binding; steps: Step[]};

/** What every row of a batch walks. The plan and the batch itself both read it, so they agree. */
export type Route = FilterContext & {setup: Setup; legs: Leg[]};

/** How far a row has come. With `again`, what was tried before the batch does not count. */
export type Progress = {tries: readonly Try[]; again: boolean};

/** The order is the batch's own. Templates are the pack's as it stands, so a mended one takes effect on resuming. */
export function routeOf(
  context: FilterContext,
  setup: Setup,
  {orders, params}: Pick<Batch, 'orders' | 'params'>,
): Route {
  const legs = orders.flatMap(order => {
    const pack = context.packs.find(({key}) => key === order.packKey);
    if (!pack) return [];
    const steps = order.steps
      .flatMap(({id}) => pack.steps.find(step => step.id === id) ?? [])
      .map(step => ({...step, params: {...step.params, ...params}}));
    return {pack, steps, binding: bindPack(pack, context.sheet, context.columns)};
  });
  return {...context, setup, legs};
}

/** The columns that decide what a row fires. */
export const columnsRead = ({legs, columns}: Route): string[] =>
  legs.flatMap(({binding: {name, website, target, match}, steps}) => {
    const tokens = steps.flatMap(({params}) => Object.values(params).flatMap(tokensIn));
    return [
      name,
      website,
      target,
      match,
      countryColumn(columns),
      ...tokens.map(token => columnNamed(columns, token)),
    ].flatMap(each => each?.id ?? []);
  });

/** A paid request that may have been charged is only ever repeated from its own chip. */
const isSettled = (chip: Chip | undefined, again: boolean): boolean =>
  chip?.cause === 'unknown-fate' || (!again && (chip?.status === 'found' || chip?.status === 'not_found'));

/** The fires that one pack may still make on a row, in order, or why it makes none. */
export function firesAhead(
  {sheet, columns, setup}: Route,
  {pack, binding, steps}: Leg,
  {record, states}: FilterRow,
  {tries: allTries, again}: Progress,
): FirePlan[] | {skip: string} {
  const subject = subjectOf(record, binding, columns);
  const state = states[pack.key] ?? UNTRIED;
  const tries = allTries.filter(({packKey}) => packKey === pack.key);
  const isList = pack.shape === 'list';
  // A list is gathered afresh each time, and results for an old website say nothing of the new one.
  const earlier = isList || state.finalized || isStale(pack, state, subject) ? UNTRIED : state;

  if (hasNoData(record, binding.target?.id)) return {skip: 'Marked as having no data'};
  if (!isList && !needsValue(pack, record, binding.target?.id)) return {skip: 'Already filled'};
  if (Object.values(state.chips).some(chip => isLive(chip.status))) return {skip: 'Being fired now'};
  if (pack.walk === 'until-found' && outcomeOfFires(tries) === 'found') return {skip: 'Found'};
  if (!again && tries.length === 0 && earlier.counts.pending > 0) return {skip: 'Suggestions await review'};

  const untried = steps.filter(
    ({id}) => !tries.some(({stepId}) => stepId === id) && !isSettled(earlier.chips[id], again),
  );
  const obstacles = untried.map(step => obstacleTo(pack, step, subject, setup));
  const open = untried.filter((_, index) => !obstacles[index]);
  if (open.length > 0) return open.map(step => ({sheet, pack, step, subject, state, setup}));
  const [obstacle] = obstacles;
  if (obstacle?.kind === 'website') return {skip: 'No usable website'};
  if (obstacle) return {skip: obstacle.kind === 'name' ? 'No name' : obstacle.message.replace(/\.$/, '')};
  return {skip: steps.length > 0 ? 'Every connector already tried' : 'No connector can fire'};
}
