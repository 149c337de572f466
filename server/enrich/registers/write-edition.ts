import {pipeline} from 'node:stream/promises';
import {rowReader} from '../../../connectors/extractors/registers/layout.ts';
import {Postings} from '../../../connectors/extractors/registers/postings.ts';
import {termsOf} from '../../../connectors/extractors/registers/terms.ts';
import {MAX_CELL_LENGTH} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import {MAX_REGISTER_ROWS} from '../../../zero-schema/enrich/registers/limits.ts';
import type {Layout} from '../../../zero-schema/enrich/registers/register.ts';
import type {Sql} from '../../core/database/sql.ts';

export const CELL_SEPARATOR = '\x1f';

/** The index is written out whenever it holds this many postings, which bounds the memory that loading takes. */
const SEGMENT_POSTINGS = 3_000_000;
const TERMS_A_COPY = 3000;
const COUNTED_WORDS = 100_000;

const ESCAPES: Record<string, string> = {'\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t', '\0': ''};

/** One row's cells in the text format of Postgres's COPY. */
const copyText = (cells: readonly string[]): string =>
  cells
    .map(cell => cell.slice(0, MAX_CELL_LENGTH).replaceAll(CELL_SEPARATOR, ' '))
    .join(CELL_SEPARATOR)
    .replace(/[\\\n\r\t\0]/g, character => ESCAPES[character] ?? '');

async function copyInto(sql: Sql, table: string, lines: readonly string[]): Promise<void> {
  if (lines.length > 0) await pipeline([lines.join('')], await sql`copy ${sql(table)} from stdin`.writable());
}

async function writeSegment(sql: Sql, editionId: string, segment: number, postings: Postings): Promise<void> {
  const lines: string[] = [];
  for (const [term, {buffer, byteOffset, byteLength}] of postings.lists()) {
    lines.push(
      `${editionId}\t${term}\t${segment}\t\\\\x${Buffer.from(buffer, byteOffset, byteLength).toString('hex')}\n`,
    );
    if (lines.length === TERMS_A_COPY) await copyInto(sql, 'register_terms', lines.splice(0));
  }
  await copyInto(sql, 'register_terms', lines);
}

export type Written = {rowCount: number; skipped: number};

/** Stores and indexes an edition's rows. A row keeps its place in the file, counted from 1 under the headers. */
export async function writeEdition(
  sql: Sql,
  {id: editionId, layout}: {id: string; layout: Layout},
  batches: AsyncIterable<string[][]> | Iterable<string[][]>,
  afterBatch?: (written: Written) => Promise<void>,
): Promise<Written> {
  const {entryOf} = rowReader(layout);
  const written = {rowCount: 0, skipped: 0};
  let [postings, position] = [new Postings(), 0];
  for await (const rows of batches) {
    const lines: string[] = [];
    for (const cells of rows) {
      if (++position > MAX_REGISTER_ROWS)
        throw new Refusal('limit', `A register can have at most ${figure(MAX_REGISTER_ROWS)} rows.`);
      const {id, identity} = entryOf(cells);
      if (!id || identity.names.length === 0) continue;
      postings.add(position, termsOf(id, identity));
      lines.push(`${editionId}\t${position}\t${copyText(cells)}\n`);
    }
    await copyInto(sql, 'register_rows', lines);
    written.rowCount += lines.length;
    written.skipped += rows.length - lines.length;
    if (postings.count >= SEGMENT_POSTINGS) {
      await writeSegment(sql, editionId, position, postings);
      postings = new Postings();
    }
    await afterBatch?.(written);
  }
  if (written.rowCount === 0) throw new Refusal('invalid', 'No row has both an ID and a name.');
  await writeSegment(sql, editionId, position + 1, postings);
  await sql`
    update register_editions set row_count = ${written.rowCount}, skipped = ${written.skipped}, percent = 100,
      word_counts = (
        select coalesce(jsonb_agg(jsonb_build_array(term, count)), '[]') from (
          select term, sum(length(postings)) / 4 as count from register_terms
          where edition_id = ${editionId} and term !~ '^[#=@]'
          group by term having sum(length(postings)) / 4 > 3 order by count desc limit ${COUNTED_WORDS}) common)
    where id = ${editionId}`;
  return written;
}
