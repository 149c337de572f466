import type {FilterContext, FilterRow} from '../../sheets/filters/evaluate.ts';
import {hasStatus} from '../../sheets/filters/status.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {PackState} from '../../sheets/targets/cell-status.ts';
import type {Bundle} from '../../sheets/targets/pack.ts';

/** For any row, the states of those packs that still wait for a decision. The queue and its count share this rule. */
export function runsToReview({sheet, columns}: FilterContext, bundle: Bundle): (row: FilterRow) => PackState[] {
  const bound = bundle.packs.map(pack => ({pack, targetId: bindPack(pack, sheet, columns).target?.id}));
  return ({record, states}) =>
    bound.flatMap(({pack, targetId}) => {
      const state = states[pack.key];
      return state && hasStatus('review', pack, record, targetId, state) ? [state] : [];
    });
}
