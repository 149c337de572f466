import type {FilterContext, FilterRow} from '../../sheets/filters/evaluate.ts';
import {type Waiting, waitingIn} from '../../sheets/filters/status.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {Bundle} from '../../sheets/targets/pack.ts';

export type ToReview = Waiting & {packKey: string};

/** For any row, the packs that still wait for a decision. The queue and its count share this rule. */
export function packsToReview({sheet, columns}: FilterContext, bundle: Bundle): (row: FilterRow) => ToReview[] {
  const bound = bundle.packs.map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
  return ({record, states}) =>
    bound.flatMap(({pack, binding}) => {
      const state = states[pack.key];
      const waiting = state && waitingIn(pack, record, binding, state);
      return waiting && waiting.pending + waiting.stale > 0 ? {packKey: pack.key, ...waiting} : [];
    });
}
