import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Steps} from './long-write-kind.ts';

/** Held by whoever starts, stops or continues a sheet's long write, and taken before any other lock. */
export async function lockLongWrites(sql: Sql, sheetId: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`long writes ${sheetId}`}, 0))`;
}

export async function* chunksOf<Step>(steps: Steps<Step>, size: number): AsyncGenerator<Step[]> {
  let chunk: Step[] = [];
  for await (const some of Symbol.asyncIterator in steps ? steps : [steps]) {
    for (const step of some) {
      if (chunk.push(step) < size) continue;
      yield chunk;
      chunk = [];
    }
  }
  if (chunk.length > 0) yield chunk;
}

/** `start` is the number of steps before these. */
export async function storeChunk(sql: Sql, writeId: string, start: number, steps: readonly unknown[]): Promise<void> {
  await sql`insert into long_write_chunks (write_id, start, steps) values (${writeId}, ${start}, ${jsonb(sql, steps)})`;
}
