import type {FilterContext, FilterRow} from '../../sheets/filters/evaluate.ts';
import {awaitsDecision} from '../../sheets/filters/status.ts';
import {bindPack} from '../../sheets/targets/binding.ts';
import type {Bundle} from '../../sheets/targets/pack.ts';
import {staleSitesOf} from '../../sheets/targets/stale.ts';

/** What waits in one pack of one row: pending findings, and accepted values from websites since corrected. */
export type ToReview = {packKey: string; pending: number; stale: number; staleSites: string[]};

/** For any row, the packs that still wait for a decision. The queue and its count share this rule. */
export function packsToReview({sheet, columns}: FilterContext, bundle: Bundle): (row: FilterRow) => ToReview[] {
  const bound = bundle.packs.map(pack => ({pack, binding: bindPack(pack, sheet, columns)}));
  return ({record, states}) =>
    bound.flatMap(({pack, binding}) => {
      const state = states[pack.key];
      if (!state || state.finalized) return [];
      const pending = awaitsDecision(pack, record, binding.target?.id, state) ? state.counts.pending : 0;
      const staleSites = staleSitesOf(state, record, binding);
      const stale = staleSites.reduce((sum, site) => sum + (state.takenFrom?.[site] ?? 0), 0);
      return pending + stale > 0 ? {packKey: pack.key, pending, stale, staleSites} : [];
    });
}
