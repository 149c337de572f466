import {BATCH_ROWS} from './grid.ts';
import {megabytes} from './phrases.ts';
import {type Dialect, splitRows, startOfFile, type TextRow} from './split-rows.ts';
import {TableError} from './table-error.ts';

type Texts = AsyncIterable<string>;

const tooLong = (longest: number): TableError =>
  new TableError(`This file has a line of more than ${megabytes(longest)}.`);

/** The same text, in stretches that end where a line does. */
export async function* wholeLines(texts: Texts, longestLine: number): AsyncGenerator<string> {
  let held = '';
  for await (const text of texts) {
    // A carriage return at the very end may have its line feed in the next text.
    const end = text.lastIndexOf('\n') + 1 || text.slice(0, -1).lastIndexOf('\r') + 1;
    if (end > 0) yield held + text.slice(0, end);
    held = end > 0 ? text.slice(end) : held + text;
    if (held.length > longestLine) break;
  }
  // Of a line that is too long as well, since whoever splits it may name a more exact fault.
  yield held;
  if (held.length > longestLine) throw tooLong(longestLine);
}

/** The rows before a fault come out ahead of it, so that a file's first fault is the one that is named. */
function* inBatches(rows: Iterable<TextRow>): Generator<TextRow[]> {
  const batch: TextRow[] = [];
  try {
    for (const row of rows) if (batch.push(row) === BATCH_ROWS) yield batch.splice(0);
  } catch (error) {
    yield batch;
    throw error;
  }
  yield batch;
}

/** Splits `wholeLines` into rows. A stretch may end inside a quoted cell, whose row is then read again with more. */
export async function* streamRows(stretches: Texts, dialect: Dialect, longestRow: number): AsyncGenerator<TextRow[]> {
  const place = startOfFile();
  let [held, wanted] = ['', 0];
  function* split(hasMore: boolean): Generator<TextRow[]> {
    yield* inBatches(splitRows(held, dialect, Object.assign(place, {at: 0, hasMore})));
    held = held.slice(place.at);
  }
  for await (const stretch of stretches) {
    held += stretch;
    if (held.length < wanted) continue;
    yield* split(true);
    if (held.length > longestRow) break;
    // Trying again after every stretch would take the square of the row's length.
    wanted = Math.min(2 * held.length, longestRow);
  }
  yield* split(false);
}
