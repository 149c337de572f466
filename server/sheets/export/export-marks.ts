import {hash} from 'node:crypto';
import type postgres from 'postgres';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import type {Field} from './record-table.ts';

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

/** A mark `m` as its receiver has it: what was offered counts once that file has been delivered. */
const isDelivered = (sql: Sql): postgres.Fragment =>
  sql`exists (select from export_deliveries where id = m.offered_by)`;
const heldDigest = (sql: Sql): postgres.Fragment => sql`case when not ${isDelivered(sql)} then m.digest end`;
const heldCells = (sql: Sql): postgres.Fragment =>
  sql`case when ${isDelivered(sql)} then coalesce(m.cells, '{}') || m.offered else m.cells end`;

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
    select record_id as id, ${heldDigest(sql)} as digest, ${heldCells(sql)} as cells
    from export_marks m where profile_id = ${savedId} and record_id = any(${ids}::text[])`;
  const marks = new Map(stored.map(mark => [mark.id, mark]));
  const writtenTo = records.flatMap(({id, sources}) => (Object.keys(sources).length > 0 ? id : []));
  const imported = await importedTexts(sql, writtenTo);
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

/** One file of a saved export. */
export type Delivery = {id: string; savedId: string};

/** Notes what the file holds of these rows. None of it counts until `confirmDelivery`. */
export async function offerRows(
  sql: Sql,
  {id, savedId}: Delivery,
  fields: readonly Field[],
  rows: readonly ComparedRow[],
): Promise<void> {
  const offers = rows
    .filter(({isNews}) => isNews)
    .map(({record, cells}) => [record.id, Object.fromEntries(fields.map((field, at) => [keyOf(field), cells[at]]))]);
  if (offers.length === 0) return;
  await sql`
    insert into export_marks as m (profile_id, record_id, offered, offered_by)
    select ${savedId}, key, value, ${id} from jsonb_each(${jsonb(sql, Object.fromEntries(offers))}) join records on id = key
    order by key
    on conflict (profile_id, record_id) do update
      set digest = ${heldDigest(sql)}, cells = ${heldCells(sql)}, offered = excluded.offered, offered_by = ${id}`;
}

/** Call once the whole file has been delivered, so that a broken download loses no rows. */
export async function confirmDelivery(sql: Sql, {id, savedId}: Delivery): Promise<void> {
  await sql`
    with saved as (update export_profiles set last_exported_at = now() where id = ${savedId} returning id)
    insert into export_deliveries (id, profile_id) select ${id}, id from saved`;
}
