import {hash} from 'node:crypto';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Services} from '../../core/services.ts';
import {isZip} from '../tables/other-formats.ts';
import type {Table} from '../tables/read-table.ts';
import {fileInMemory} from '../tables/table-file.ts';
import {readApart} from './read-apart.ts';
import {CHUNK_ROWS, type Piece, type PieceReader, PREVIEW_PIECE, pieceHolding, readPieces} from './reading-pieces.ts';
import {describeUpload, getUpload, type UploadRef, uploadPart} from './uploads.ts';

/** Little enough text to read on the event loop. */
const HEAD_BYTES = 32 * 1024;
/** Fewer rows than this are too few to guess from. */
const LEAST_HEAD_ROWS = 20;

export type ParsedUpload = {
  preview: UploadPreview;
  /** The rows from this one to the end of its chunk. */
  rowsFrom(sql: Sql, start: number): Promise<string[][]>;
};

type UploadKey = {uploadId: string; key: string};

type Progress = PieceReader['onProgress'];

/** `extent` is the size that was read, since an upload can grow. */
const placeOf = ({uploadId}: UploadRef, extent: number | 'head', options: ReadOptions): UploadKey => ({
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

async function storePiece(sql: Sql, {uploadId, key}: UploadKey, [piece, body]: Piece): Promise<void> {
  await sql`
    insert into readings (upload_id, key, piece, body) values (${uploadId}, ${key}, ${piece}, ${body})
    on conflict do nothing`;
}

async function finish(sql: Sql, place: UploadKey, preview: UploadPreview): Promise<ParsedUpload> {
  await storePiece(sql, place, [PREVIEW_PIECE, JSON.stringify(preview)]);
  return readingAt(place, preview);
}

/** Notes a reading's progress on its upload, outside the reading's own transaction, where others can see it. */
export const reportingTo =
  ({sql, log}: Services, {uploadId}: UploadRef): Progress =>
  rowsRead => {
    sql`update uploads set rows_read = ${rowsRead} where id = ${uploadId}`.catch(err =>
      log.debug({err}, 'the progress of a reading was not noted'),
    );
  };

/** Reads all of an upload, once. In a transaction, it waits for anybody who is already reading the same. */
export async function wholeReading(
  sql: Sql,
  upload: UploadRef,
  options: ReadOptions,
  onProgress?: Progress,
): Promise<ParsedUpload> {
  const {size} = await describeUpload(sql, upload);
  const place = placeOf(upload, size, options);
  await sql`select pg_advisory_xact_lock(hashtext(${place.uploadId}), hashtext(${place.key}))`;
  const stored = await find(sql, place);
  if (stored) return stored;
  const reader: PieceReader = {onProgress, onPiece: piece => storePiece(sql, place, piece)};
  const small = size <= HEAD_BYTES && (await getUpload(sql, upload)).bytes;
  const preview =
    small && !isZip(small)
      ? await readPieces(fileInMemory(small), options, reader)
      : await readApart({size, partAt: start => uploadPart(sql, upload, start)}, options, reader);
  return finish(sql, place, preview);
}

/** What a text file's first bytes hold. Undefined if anything is in doubt, which only the whole can settle. */
async function headReading(sql: Sql, upload: UploadRef, options: ReadOptions): Promise<ParsedUpload | undefined> {
  const place = placeOf(upload, 'head', options);
  const stored = await find(sql, place);
  if (stored) return stored;
  const head = await uploadPart(sql, upload, 0, HEAD_BYTES);
  if (isZip(head)) return undefined;
  const pieces: Piece[] = [];
  try {
    const preview = await readPieces(fileInMemory(head), options, {isHead: true, onPiece: piece => pieces.push(piece)});
    if (preview.warnings.length > 0 || preview.rowCount < LEAST_HEAD_ROWS) return undefined;
    for (const piece of pieces) await storePiece(sql, place, piece);
    return await finish(sql, place, {...preview, partial: true});
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Whichever reading can be had soonest: that of a long file's head, unless it leaves a doubt or the whole is ready. */
export async function firstReading(
  sql: Sql,
  upload: UploadRef,
  options: ReadOptions,
  onProgress?: Progress,
): Promise<ParsedUpload> {
  const {size} = await describeUpload(sql, upload);
  const ready =
    size > HEAD_BYTES &&
    ((await find(sql, placeOf(upload, size, options))) ?? (await headReading(sql, upload, options)));
  return ready || wholeReading(sql, upload, options, onProgress);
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
