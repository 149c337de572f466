import {setImmediate as breathe} from 'node:timers/promises';
import {crc32} from 'node:zlib';

const AT_A_TURN = 4000;

/** Lets the server answer others between stretches of a long list. */
export async function forEachInTurns<Item>(items: readonly Item[], act: (item: Item) => unknown): Promise<void> {
  for (let start = 0; start < items.length; start += AT_A_TURN) {
    if (start > 0) await breathe();
    for (const item of items.slice(start, start + AT_A_TURN)) act(item);
  }
}

/**
 * Gives `act` each mark that rows have, with the rows and the records that share it, both in order. The marks are dealt
 * into parts first, since a map of a million would take more memory than the rows do.
 */
export async function inGroups<Mark, Row extends Mark, Holder extends Mark>(
  rows: readonly Row[],
  records: readonly Holder[],
  markOf: (side: Mark) => string,
  act: (mark: string, rows: Row[], records: Holder[]) => void,
): Promise<void> {
  const length = Math.ceil((rows.length + records.length) / AT_A_TURN);
  const parts = Array.from({length}, () => ({rows: [] as Row[], records: [] as Holder[]}));
  const partOf = (side: Mark) => parts[crc32(markOf(side)) % length];
  await forEachInTurns(rows, row => partOf(row)?.rows.push(row));
  await forEachInTurns(records, record => partOf(record)?.records.push(record));
  for (const part of parts) {
    const holders = Map.groupBy(part.records, markOf);
    for (const [mark, sharing] of Map.groupBy(part.rows, markOf)) act(mark, sharing, holders.get(mark) ?? []);
    await breathe();
  }
}
