import {urlKey} from '../../core/links/url-key.ts';
import {parseWebsite} from '../../core/links/website.ts';
import {type CellHolder, cellText} from '../records/cell.ts';
import type {Binding} from './binding.ts';
import type {PackState} from './cell-status.ts';

/** Adding "https://www." or a closing slash is no correction. Null is no website at all. */
export const isSameWebsite = (one: string | null, other: string | null): boolean =>
  urlKey(one ?? '') === urlKey(other ?? '');

/** True for a value that was taken from a website which has since been corrected, until somebody settles it. */
export const isStaleValue = (takenFrom: string | null, website: string | null): boolean =>
  takenFrom !== null && !isSameWebsite(takenFrom, website);

/** The corrected websites that a pack's accepted values were taken from. */
export function staleSitesOf({takenFrom}: PackState, record: Pick<CellHolder, 'cells'>, {website}: Binding): string[] {
  const sites = takenFrom ? Object.keys(takenFrom) : [];
  if (sites.length === 0) return sites;
  const now = parseWebsite(cellText(record, website?.id));
  return sites.filter(site => isStaleValue(site, now.kind === 'address' ? now.url : null));
}
