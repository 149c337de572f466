import {parseWebsite} from '../../core/links/website.ts';
import type {Column, Sheet} from '../../schema.ts';
import {waitingIn} from '../filters/status.ts';
import {type CellHolder, cellText} from '../records/cell.ts';
import type {Binding} from './binding.ts';
import type {PackState, Suggestion} from './cell-status.ts';
import type {Pack} from './pack.ts';
import {isStaleValue} from './stale.ts';

/** The packs that fill a live column of the sheet, in the columns' order. */
export const attachedPacks = (sheet: Sheet, columns: readonly Column[], packs: readonly Pack[]): Pack[] =>
  columns.flatMap(({id}) => packs.filter(({key}) => sheet.targets[key] === id));

/** What a cell offers: nothing once it is settled, and nothing that was found for a website since corrected. */
export function suggestionIn(
  pack: Pack,
  record: CellHolder,
  binding: Binding,
  state: PackState | undefined,
): Suggestion | undefined {
  if (!state?.best || waitingIn(pack, record, binding, state).pending === 0) return undefined;
  const website = parseWebsite(cellText(record, binding.website?.id));
  return isStaleValue(state.best.website, website.kind === 'address' ? website.url : null) ? undefined : state.best;
}
