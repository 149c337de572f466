import {hash} from 'node:crypto';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import type {Sql} from '../../core/database/sql.ts';
import {isZip} from '../tables/other-formats.ts';
import {readHead, readTable, type Table} from '../tables/read-table.ts';
import {readApart} from './read-apart.ts';
import {CHUNK_ROWS, type Piece, PREVIEW_PIECE, pieceHolding, piecesOf} from './reading-pieces.ts';
import {describeUpload, type UploadRef, uploadSlice, uploadSlices} from './uploads.ts';

/** Little enough text to read on the event loop. */
const HEAD_BYTES = 32 * 1024;

export type ParsedUpload = {
  preview: UploadPreview;
  /** The rows from this one to the end of its chunk. */
  rowsFrom(sql: Sql, start: number): Promise<string[][]>;
};

type UploadKey = {uploadId: string; key: string};

const placeOf = ({uploadId}: UploadRef, extent: 'head' | 'whole', options: ReadOptions): UploadKey => ({
  uploadId,
  key: hash(
    'sha1',
    JSON.stringify([
      extent,
      options.separator,
      options.encoding,
      options.headerRow,
      options.worksheet,
      options.keepRows,
    ]),
  ),
});

async function getPiece<Value>(sql: Sql, {uploadId, key}: UploadKey, piece: number): Promise<Value | undefined> {
  const [stored] = await sql<{body: string}[]>`
    select body from readings where upload_id = ${uploadId} and key = ${key} and piece = ${piece}`;
  return stored && JSON.parse(stored.body);
}

function readingAt(place: UploadKey, preview: UploadPreview): ParsedUpload {
  return {
    preview,
    async rowsFrom(sql, start) {
      if (start >= preview.rowCount) return [];
      const rows = await getPiece<string[][]>(sql, place, pieceHolding(start));
      if (!rows) throw new Error('The rows that were read from the file are no longer stored.');
      return rows.slice(start % CHUNK_ROWS);
    },
  };
}

async function find(sql: Sql, place: UploadKey): Promise<ParsedUpload | undefined> {
  const preview = await getPiece<UploadPreview>(sql, place, PREVIEW_PIECE);
  return preview && readingAt(place, preview);
}

async function store(
  sql: Sql,
  place: UploadKey,
  pieces: Iterable<Piece> | AsyncIterable<Piece>,
): Promise<ParsedUpload> {
  let last = '';
  for await (const [piece, body] of pieces) {
    await sql`
      insert into readings (upload_id, key, piece, body) values (${place.uploadId}, ${place.key}, ${piece}, ${body})
      on conflict do nothing`;
    last = body;
  }
  return readingAt(place, JSON.parse(last));
}

async function* parse(sql: Sql, upload: UploadRef, size: number, options: ReadOptions): AsyncGenerator<Piece> {
  const small = size <= HEAD_BYTES && (await uploadSlice(sql, upload, 0, size));
  if (small && !isZip(small)) yield* piecesOf(await readTable(small, options));
  else yield* readApart(uploadSlices(sql, upload, size), options);
}

/** Reads all of an upload, once. In a transaction, it waits for anybody who is already reading the same. */
export async function wholeReading(sql: Sql, upload: UploadRef, options: ReadOptions): Promise<ParsedUpload> {
  const {size} = await describeUpload(sql, upload);
  const place = placeOf(upload, 'whole', options);
  await sql`select pg_advisory_xact_lock(hashtext(${place.uploadId}), hashtext(${place.key}))`;
  return (await find(sql, place)) ?? store(sql, place, parse(sql, upload, size, options));
}

/** Whichever reading can be had soonest: that of a long file's head, unless it leaves a doubt or the whole is ready. */
export async function firstReading(sql: Sql, upload: UploadRef, options: ReadOptions): Promise<ParsedUpload> {
  if ((await describeUpload(sql, upload)).size <= HEAD_BYTES) return wholeReading(sql, upload, options);
  const place = placeOf(upload, 'head', options);
  const stored = (await find(sql, placeOf(upload, 'whole', options))) ?? (await find(sql, place));
  if (stored) return stored;
  const head = readHead(await uploadSlice(sql, upload, 0, HEAD_BYTES), options);
  return head ? store(sql, place, piecesOf(head, {partial: true})) : wholeReading(sql, upload, options);
}

/** A reading's rows in order, a piece at a time, from row `start` (counted from 0). */
export async function* rowPieces(sql: Sql, reading: ParsedUpload, start = 0): AsyncGenerator<string[][]> {
  for (let at = start; at < reading.preview.rowCount; ) {
    const rows = await reading.rowsFrom(sql, at);
    at += rows.length;
    yield rows;
  }
}

export async function readUpload(sql: Sql, upload: UploadRef, options: ReadOptions): Promise<Table> {
  const whole = await wholeReading(sql, upload, options);
  const {rowCount: _count, firstRows: _first, ...reading} = whole.preview;
  const rows: string[][] = [];
  for await (const piece of rowPieces(sql, whole)) rows.push(...piece);
  return {...reading, rows};
}
