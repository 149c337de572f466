import type {UploadPreview} from '../../../zero-schema/sheets/import/verbs.ts';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';
import {type Scan, scanTable} from '../tables/read-table.ts';
import type {TableFile} from '../tables/table-file.ts';

/** Rows are stored and imported this many at a time, so that a colleague's edit never waits long behind them. */
export const CHUNK_ROWS = 250;
export const PREVIEW_PIECE = 0;
const PREVIEW_ROWS = 8;

export type Piece = [number: number, json: string];

export const pieceHolding = (row: number): number => Math.floor(row / CHUNK_ROWS) + 1;

export type PieceReader = Pick<Scan, 'onProgress'> & {onPiece(piece: Piece): unknown};

/** Gives a file's rows in pieces, and then its preview. A reading is complete once that is stored as a piece too. */
export async function readPieces(
  file: TableFile,
  options: ReadOptions,
  {onPiece, ...scan}: PieceReader & Pick<Scan, 'isHead'>,
): Promise<UploadPreview> {
  const [held, firstRows]: [string[][], string[][]] = [[], []];
  let rowCount = 0;
  async function give(rows: string[][]): Promise<void> {
    if (rowCount === 0) firstRows.push(...rows.slice(0, PREVIEW_ROWS));
    await onPiece([pieceHolding(rowCount), JSON.stringify(rows)]);
    rowCount += rows.length;
  }
  async function onRows(rows: string[][]): Promise<void> {
    for (held.push(...rows); held.length >= CHUNK_ROWS; ) await give(held.splice(0, CHUNK_ROWS));
  }
  const reading = await scanTable(file, options, {...scan, onRows});
  if (held.length > 0) await give(held);
  return {...reading, rowCount, firstRows};
}
