import type {Condition, ConditionOf} from '../../../zero-schema/sheets/filters/filter.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {currentFilter, useViewState} from '../records/view-state.ts';

/** A longer address would be refused when the page is reloaded. */
const MOST_ENCODED_LENGTH = 12_000;

export const columnOf = (condition: Condition): string | undefined =>
  'columnId' in condition ? condition.columnId : undefined;

/** The filter's one condition of some kinds, on a column if one is named, and a way to replace or drop it. */
export function useCondition<Kind extends Condition['kind']>(
  kinds: readonly Kind[],
  columnId?: string,
  fits: (condition: ConditionOf<Kind>) => boolean = () => true,
): [ConditionOf<Kind> | undefined, (next: ConditionOf<Kind> | undefined) => void] {
  const [{filter}, update] = useViewState();
  const isOwn = (condition: Condition): condition is ConditionOf<Kind> =>
    kinds.some(kind => kind === condition.kind) &&
    columnOf(condition) === columnId &&
    fits(condition as ConditionOf<Kind>);
  function set(next: ConditionOf<Kind> | undefined): void {
    const changed = [...currentFilter().filter(condition => !isOwn(condition)), ...(next ? [next] : [])];
    if (encodeURIComponent(JSON.stringify(changed)).length <= MOST_ENCODED_LENGTH) update({filter: changed});
    else complain('This filter is too long to keep in the address. Choose fewer values, or use “Contains”.');
  }
  return [filter.find(isOwn), set];
}
