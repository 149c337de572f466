import {hash} from 'node:crypto';
import type postgres from 'postgres';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Field} from './record-table.ts';

const SAVED_AT_ONCE = 2000;

/** A record's texts in the file, with what the receiver holds of each if that is known. */
export type ComparedRow = {
  record: SheetRecord;
  cells: string[];
  before: (string | undefined)[];
  /** Whether the saved export has yet to write the row as it now stands. */
  isNews: boolean;
};

type Mark = {id: string; digest: string | null; cells: Record<string, string> | null};

const keyOf = ({columnId, header}: Field): string => columnId ?? header;

/** What a file last gave each cell that somebody has written since. */
async function importedTexts(sql: Sql, recordIds: string[]): Promise<Map<string, string>> {
  const found = await sql<{cell: string; text: string}[]>`
    select record_id || ' ' || column_id as cell, before->>'text' as text from changes
    where record_id = any(${recordIds}::text[]) and target = 'cell' and before->>'source' is null order by id`;
  return new Map(found.map(({cell, text}) => [cell, text]));
}

/** Compares records with what a saved export last wrote of them or, where it wrote nothing, with what was imported. */
export async function compareWithMarks(
  sql: Sql,
  savedId: string,
  fields: readonly Field[],
  records: readonly SheetRecord[],
): Promise<ComparedRow[]> {
  const ids = records.map(({id}) => id);
  const stored = await sql<Mark[]>`
    select record_id as id, digest, cells from export_marks where profile_id = ${savedId} and record_id = any(${ids}::text[])`;
  const marks = new Map(stored.map(mark => [mark.id, mark]));
  const imported = await importedTexts(sql, ids);
  return records.map(record => {
    const cells = fields.map(field => field.read(record));
    const mark = marks.get(record.id);
    // A mark from before cells were kept can only say that the row is the same or is not.
    if (mark?.digest) {
      const isNews = mark.digest !== hash('sha1', JSON.stringify(cells), 'base64');
      return {record, cells, before: isNews ? [] : cells, isNews};
    }
    const written = fields.map(field => mark?.cells?.[keyOf(field)]);
    const before = fields.map(({columnId}, at) => {
      if (written[at] !== undefined || !columnId) return written[at];
      return record.sources[columnId] ? (imported.get(`${record.id} ${columnId}`) ?? '') : cells[at];
    });
    return {record, cells, before, isNews: cells.some((text, at) => text !== written[at])};
  });
}

/** Call once the whole file has been delivered, so that a broken download loses no rows. */
export async function saveMarks(
  pool: postgres.Sql,
  savedId: string,
  fields: readonly Field[],
  rows: readonly (readonly [recordId: string, cells: string[]])[],
): Promise<void> {
  await pool.begin(async sql => {
    await sql`update export_profiles set last_exported_at = now() where id = ${savedId}`;
    for (let start = 0; start < rows.length; start += SAVED_AT_ONCE) {
      const marks = rows
        .slice(start, start + SAVED_AT_ONCE)
        .map(([id, cells]) => [id, Object.fromEntries(fields.map((field, at) => [keyOf(field), cells[at]]))]);
      await sql`
        insert into export_marks (profile_id, record_id, cells)
        select ${savedId}, key, value from jsonb_each(${jsonb(sql, Object.fromEntries(marks))}) join records on id = key
        on conflict (profile_id, record_id)
          do update set digest = null, cells = coalesce(export_marks.cells, '{}') || excluded.cells`;
    }
  });
}
