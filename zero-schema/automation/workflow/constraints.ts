import {stepCredits} from '../../enrich/fires/chain.ts';
import {compileFilter, type FilterContext, type Predicate} from '../../sheets/filters/evaluate.ts';
import type {Step} from '../../sheets/targets/pack.ts';
import type {Workflow} from './rows.ts';
import type {Constraint} from './workflow.ts';

export const forbidsStep = ({avoid, freeOnly}: Constraint, step: Step): boolean =>
  avoid === step.connector || (freeOnly === true && stepCredits(step) > 0);

export const isAvoided = ({constraints}: Workflow, step: Step): boolean =>
  constraints.some(constraint => forbidsStep(constraint, step));

/** True of the rows that one of these constraints leaves alone. */
export function compileSpared(constraints: readonly Constraint[], context: FilterContext): Predicate {
  const filters = constraints.flatMap(({rows}) => (rows?.length ? compileFilter(rows, context) : []));
  return row => filters.some(passes => passes(row));
}

/** No rule can check it, so a person must. */
export const isOnlyWords = ({avoid, freeOnly, columnId, rows}: Constraint): boolean =>
  !avoid && !freeOnly && !columnId && !rows?.length;
