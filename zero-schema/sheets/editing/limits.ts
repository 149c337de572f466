import {NotSynced, Refusal} from '../../core/verbs/refusal.ts';
import type {Reader} from '../../core/verbs/scope.ts';
import {counted, figure} from '../../core/words.ts';

/** One action is one transaction, and colleagues' edits wait while it replicates. */
export const MAX_EDIT_RECORDS = 10_000;
export const MAX_EDIT_CELLS = 100_000;
/** Half of Zero's limit for a message. Passing that limit would cost the browser all its unsent writes. */
export const MAX_EDIT_BYTES = 5 * 1024 * 1024;
export const MAX_ERASED = 100;
const MAX_PREDICTED_RECORDS = 300;

export function checkEditSize(records: number, columns = 1): void {
  const refuse = (count: number, most: number, noun: string): void => {
    if (count <= most) return;
    const limit = `one action changes at most ${figure(most)}`;
    throw new Refusal('limit', `That is ${counted(count, noun)}, and ${limit}. Nothing was changed: do it in parts.`);
  };
  refuse(records, MAX_EDIT_RECORDS, 'row');
  refuse(records * columns, MAX_EDIT_CELLS, 'cell');
}

export function checkEditBytes(texts: readonly string[]): void {
  const encoder = new TextEncoder();
  let bytes = 0;
  for (const text of texts) {
    bytes += encoder.encode(text).length;
    if (bytes <= MAX_EDIT_BYTES) continue;
    const what = `That is more than ${MAX_EDIT_BYTES / 1024 / 1024} MB of text`;
    throw new Refusal('limit', `${what}. Nothing was changed: do it in parts, or import it as a file.`);
  }
}

/** The browser replays a prediction whenever news arrives, so it leaves a large one to the server. */
export function predictOnlyIfSmall({tx}: Reader, records: number): void {
  if (tx.location === 'client' && records > MAX_PREDICTED_RECORDS) throw new NotSynced('a large change');
}
