import type {FilterContext, FilterRow} from '../filters/evaluate.ts';
import {hasStatus} from '../filters/status.ts';
import type {PackState} from '../fires/pulse-state.ts';
import {bindPack} from '../packs/binding.ts';
import type {Bundle} from '../packs/pack.ts';

/** For any row, the states of those packs that still wait for a decision. The queue and its count share this rule. */
export function runsToReview({sheet, columns}: FilterContext, bundle: Bundle): (row: FilterRow) => PackState[] {
  const bound = bundle.packs.map(pack => ({pack, targetId: bindPack(pack, sheet, columns).target?.id}));
  return ({record, states}) =>
    bound.flatMap(({pack, targetId}) => {
      const state = states[pack.key];
      return state && hasStatus('review', pack, record, targetId, state) ? [state] : [];
    });
}
