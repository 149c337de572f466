import type {Line} from '../records/open-sheet.ts';
import {ROW_HEIGHT} from './theme.ts';

/** The grid holds the page of rows that is on screen, and one on each side of it. */
export const PAGE_ROWS = 150;

export const blockLineId = (recordId: string): string => `${recordId} block`;

export type Stretch = {shown: readonly string[]; page: number; openId: string | undefined; blockHeight: number};

/** The first row that the grid holds, and the one after its last. */
export function rowsAround(page: number, rowCount: number): [start: number, end: number] {
  const middle = Math.min(page, Math.floor(rowCount / PAGE_ROWS));
  return [Math.max(0, middle - 1) * PAGE_ROWS, Math.min(rowCount, (middle + 2) * PAGE_ROWS)];
}

const gap = (side: string, height: number): Line[] =>
  height > 0 ? [{id: `gap ${side}`, recordId: '', kind: 'gap', height}] : [];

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
 * The rows around a page, between two gaps as tall as all the others. `earlier` has the lines that the grid holds:
 * given the same object again, it leaves that row alone.
 */
export function linesAround(
  {shown, page, openId, blockHeight}: Stretch,
  earlier: readonly Line[],
  idOf = byRecord(earlier),
): Line[] {
  const known = new Map(earlier.map(line => [line.id, line]));
  const [start, end] = rowsAround(page, shown.length);
  const openAt = openId === undefined ? -1 : shown.indexOf(openId);
  const heightOf = (from: number, to: number): number =>
    (to - from) * ROW_HEIGHT + (openAt >= from && openAt < to ? blockHeight : 0);

  const rows = shown.slice(start, end).flatMap((recordId, index): Line[] => {
    const row: Line = {id: idOf(recordId, index), recordId, kind: 'record', height: ROW_HEIGHT};
    return recordId === openId
      ? [row, {id: blockLineId(recordId), recordId, kind: 'block', height: blockHeight}]
      : [row];
  });
  return [...gap('above', heightOf(0, start)), ...rows, ...gap('below', heightOf(end, shown.length))].map(line => {
    const same = known.get(line.id);
    return same?.height === line.height && same.recordId === line.recordId ? same : line;
  });
}
