import {parseWebsite} from '../../core/links/website.ts';
import {fieldOf} from '../fields/fields.ts';
import {type CellHolder, cellText, hasNoData, isMissing} from '../records/cell.ts';
import type {Binding} from '../targets/binding.ts';
import {hasErrors, type PackState} from '../targets/cell-status.ts';
import type {Pack} from '../targets/pack.ts';
import {staleSitesOf} from '../targets/stale.ts';
import type {Status} from './filter.ts';

/** True while a pack still has a hole to fill. A website that is no address is as good as none. */
export function needsValue(pack: Pack, record: CellHolder, targetId: string | undefined): boolean {
  if (isMissing(record, targetId)) return true;
  return fieldOf(pack).isWebsite === true && parseWebsite(cellText(record, targetId)).kind === 'invalid';
}

/** Once a single value is settled, its other candidates and failed tries need nobody's attention. */
const isOpenQuestion = (pack: Pack, record: CellHolder, targetId: string | undefined): boolean =>
  pack.shape === 'list' ? !hasNoData(record, targetId) : needsValue(pack, record, targetId);

/** What waits in one pack of one row: pending findings, and accepted values from websites since corrected. */
export type Waiting = {pending: number; stale: number; staleSites: string[]};

/** The "To review" filter, the queue and every count of either read this. */
export function waitingIn(pack: Pack, record: CellHolder, binding: Binding, state: PackState): Waiting {
  if (state.finalized) return {pending: 0, stale: 0, staleSites: []};
  const staleSites = staleSitesOf(state, record, binding);
  const isAsked = state.counts.pending > 0 && isOpenQuestion(pack, record, binding.target?.id);
  const stale = staleSites.reduce((sum, site) => sum + (state.takenFrom?.[site] ?? 0), 0);
  return {pending: isAsked ? state.counts.pending : 0, stale, staleSites};
}

export function hasStatus(status: Status, pack: Pack, record: CellHolder, binding: Binding, state: PackState): boolean {
  const targetId = binding.target?.id;
  switch (status) {
    case 'no-data':
      return hasNoData(record, targetId);
    case 'finalized':
      return state.finalized;
    case 'missing':
      return needsValue(pack, record, targetId);
    case 'by-rule':
      return record.sources[targetId ?? '']?.rule !== undefined;
    case 'context':
      return state.counts.context > 0;
    case 'errors':
      return hasErrors(state) && isOpenQuestion(pack, record, targetId);
    case 'review': {
      const {pending, stale} = waitingIn(pack, record, binding, state);
      return pending + stale > 0;
    }
  }
}
