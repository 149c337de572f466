import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {Table} from '../tables/read-table.ts';

/** Rows are stored and imported this many at a time, so that a colleague's edit never waits long behind them. */
export const CHUNK_ROWS = 250;
export const PREVIEW_PIECE = 0;
const PREVIEW_ROWS = 8;

export type Piece = [number: number, json: string];

export const pieceHolding = (row: number): number => Math.floor(row / CHUNK_ROWS) + 1;

/** The preview comes last, so a reading that has one is complete. */
export function* piecesOf({rows, ...reading}: Table, extent: Pick<UploadPreview, 'partial'> = {}): Generator<Piece> {
  for (let start = 0; start < rows.length; start += CHUNK_ROWS)
    yield [pieceHolding(start), JSON.stringify(rows.slice(start, start + CHUNK_ROWS))];
  const preview: UploadPreview = {...reading, rowCount: rows.length, firstRows: rows.slice(0, PREVIEW_ROWS), ...extent};
  yield [PREVIEW_PIECE, JSON.stringify(preview)];
}
