import {compileMeasure, type Measure} from '../../../zero-schema/sheets/filters/measure.ts';
import {type Answers, cellsOf, type Stretch} from '../../../zero-schema/sheets/records/window.ts';
import {allSaved} from '../../core/sync/use-verbs.ts';
import type {OpenSheet} from './open-sheet.ts';

// Questions about the view. The rows at hand answer at once, edits in flight included, and the server answers beyond them.

/** Undefined if any of the stretch's rows is not at hand. */
export function cellsAtHand(
  {store, view}: OpenSheet,
  {fromId, toId, count}: Stretch,
  columnIds: readonly string[],
): Answers['cells'] | undefined {
  const shown = view.shown.get();
  const start = shown.placeOf(fromId);
  const end = count === undefined ? shown.placeOf(toId ?? fromId) + 1 : Math.min(shown.length, start + count);
  const rows = shown.known(start, end).flatMap(id => store.get(id) ?? []);
  // The top of a sheet that is still opening looks like the whole of it.
  const mayGoOn = !store.loaded.get() && count !== undefined && start + count > end;
  if (start < 0 || end <= start || rows.length < end - start || mayGoOn) return undefined;
  return rows.map(({record}) => cellsOf(record, columnIds));
}

export async function cellsIn(
  sheet: OpenSheet,
  stretch: Stretch,
  columnIds: readonly string[] = [],
): Promise<Answers['cells']> {
  const {fromId, toId, count} = stretch;
  const atHand = cellsAtHand(sheet, stretch, columnIds);
  if (atHand) return atHand;
  await allSaved();
  return sheet.view.link.ask({what: 'cells', fromId, toId, count, columnIds: [...columnIds]});
}

/** The first row that counts in a measure, going one way from a record, or else from the view's end. */
export async function nextRow(
  sheet: OpenSheet,
  measure: Measure,
  fromId?: string,
  by: 1 | -1 = 1,
): Promise<Answers['next']> {
  const {store, view} = sheet;
  const counts = compileMeasure(measure, sheet).of;
  const shown = view.shown.get();
  let previousId = fromId;
  let place = fromId ? shown.placeOf(fromId) + by : by > 0 ? 0 : shown.length - 1;
  for (const isPlaced = !fromId || shown.placeOf(fromId) >= 0; isPlaced; place += by) {
    if (place < 0 || (place >= shown.length && store.loaded.get())) return null;
    const row = store.get(shown.idAt(place));
    if (!row) break;
    if (counts(row) > 0) return {id: row.id, previousId: previousId ?? null};
    previousId = row.id;
  }
  const found = await view.link.ask({what: 'next', measure, fromId: previousId, by});
  // The server may not have this person's latest edit of it yet.
  const row = store.get(found?.id);
  return row && counts(row) === 0 ? nextRow(sheet, measure, row.id, by) : found;
}

/** The next such row below a record, or else the first above it. */
export async function nextRowRound(sheet: OpenSheet, measure: Measure, fromId: string): Promise<string | undefined> {
  const found = (await nextRow(sheet, measure, fromId)) ?? (await nextRow(sheet, measure));
  return found?.id === fromId ? undefined : found?.id;
}
