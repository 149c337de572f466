import {parseWebsite} from '../../core/links/website.ts';
import {type CellHolder, cellText, hasNoData, isMissing} from '../records/cell.ts';
import {hasErrors, type PackState} from '../targets/cell-status.ts';
import type {Pack} from '../targets/pack.ts';
import type {Status} from './filter.ts';

/** True while a pack still has a hole to fill. A website that is no address is as good as none. */
export function needsValue(pack: Pack, record: CellHolder, targetId: string | undefined): boolean {
  if (isMissing(record, targetId)) return true;
  return pack.want === 'website' && parseWebsite(cellText(record, targetId)).kind === 'invalid';
}

export function hasStatus(
  status: Status,
  pack: Pack,
  record: CellHolder,
  targetId: string | undefined,
  state: PackState,
): boolean {
  if (status === 'no-data') return hasNoData(record, targetId);
  if (status === 'finalized') return state.finalized;
  if (status === 'missing') return needsValue(pack, record, targetId);
  const flagged = status === 'review' ? state.counts.pending > 0 && !state.finalized : hasErrors(state);
  // Once a single value is settled, its other candidates and failed tries need nobody's attention.
  return flagged && (pack.shape === 'list' ? !hasNoData(record, targetId) : needsValue(pack, record, targetId));
}
