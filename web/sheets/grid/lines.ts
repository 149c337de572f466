import {PAGE_ROWS} from '../../../zero-schema/sheets/records/window.ts';
import type {Line} from '../records/open-sheet.ts';
import type {Shown} from '../records/shown.ts';
import {ROW_HEIGHT} from './theme.ts';

export const blockLineId = (recordId: string): string => `${recordId} block`;

export type Stretch = {shown: Shown; page: number; openId: string | undefined; blockHeight: number};

/** The first row that the grid holds, and the one after its last. */
function rowsAround(page: number, rowCount: number): [start: number, end: number] {
  const middle = Math.min(page, Math.floor(rowCount / PAGE_ROWS));
  return [Math.max(0, middle - 1) * PAGE_ROWS, Math.min(rowCount, (middle + 2) * PAGE_ROWS)];
}

/** A line's id says which of the grid's rows draws it. */
export type LineNamer = (recordId: string, index: number) => string;

let linesNamed = 0;
const newLineId = (): string => `line ${linesNamed++}`;
export const recordLines = (lines: readonly Line[]): Line[] => lines.filter(({kind}) => kind === 'record');

/** A record stays in the row that it has, so that nothing changes under a pointer while others come and go. */
export function byRecord(earlier: readonly Line[]): LineNamer {
  const ids = new Map(recordLines(earlier).map(({recordId, id}) => [recordId, id]));
  return recordId => ids.get(recordId) ?? newLineId();
}

/** Rows stay where they are and take other records, which is far quicker than making a screen of new ones. */
export function byPlace(earlier: readonly Line[]): LineNamer {
  const lines = recordLines(earlier);
  return (_, index) => lines[index]?.id ?? newLineId();
}

/**
 * The rows around a page, between gaps as tall as all the others. A row whose id has not come is part of a gap, so
 * nothing stands in its place. `earlier` has the lines that the grid holds: given the same object again, it leaves
 * that row alone.
 */
export function linesAround(
  {shown, page, openId, blockHeight}: Stretch,
  earlier: readonly Line[],
  idOf = byRecord(earlier),
): Line[] {
  const openAt = shown.placeOf(openId);
  const lines: Line[] = [];
  let reached = 0;
  function gapUpTo(place: number): void {
    const height = (place - reached) * ROW_HEIGHT + (openAt >= reached && openAt < place ? blockHeight : 0);
    const side = lines.length === 0 ? 'above' : place === shown.length ? 'below' : `at ${reached}`;
    if (height > 0) lines.push({id: `gap ${side}`, recordId: '', kind: 'gap', height});
  }
  for (const [index, recordId] of shown.known(...rowsAround(page, shown.length)).entries()) {
    gapUpTo(shown.placeOf(recordId));
    lines.push({id: idOf(recordId, index), recordId, kind: 'record', height: ROW_HEIGHT});
    if (recordId === openId) lines.push({id: blockLineId(recordId), recordId, kind: 'block', height: blockHeight});
    reached = shown.placeOf(recordId) + 1;
  }
  gapUpTo(shown.length);

  const known = new Map(earlier.map(line => [line.id, line]));
  return lines.map(line => {
    const same = known.get(line.id);
    return same?.height === line.height && same.recordId === line.recordId ? same : line;
  });
}
