import {randomUUID} from 'node:crypto';
import {open, rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';

const READ_BYTES = 2 ** 20;
const UNREAD_MS = 60_000;

export type Chunks = AsyncIterable<string | Uint8Array>;

/**
 * Takes all of a file before handing any of it on. It waits on disk without a name, so even a crash leaves nothing
 * behind.
 */
export async function madeWhole(chunks: Chunks): Promise<Chunks> {
  const path = join(tmpdir(), `winnow-export-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  try {
    await rm(path);
    for await (const chunk of chunks) await file.appendFile(chunk);
  } catch (error) {
    await file.close();
    throw error;
  }
  const whole = file.createReadStream({start: 0, highWaterMark: READ_BYTES});
  // Reading closes it, but a reply to somebody who has left is never read.
  setTimeout(() => whole.readableDidRead || whole.destroy(), UNREAD_MS).unref();
  return whole;
}
