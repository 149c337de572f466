export const COLUMN_TYPES = ['text', 'url', 'number', 'date', 'checkbox', 'select', 'links', 'email', 'phone'] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

/** Where a value is said, in which words, and when that page was read. */
export type Evidence = {url: string; quote: string; snapshotId: string | null; at: number};

/** Who put a value in a cell. An imported value has no source. */
export type CellSource = {
  /** "no-data" marks an empty cell that somebody decided should stay empty. "repaired" is a workflow's own fix. */
  kind: 'typed' | 'accepted' | 'no-data' | 'repaired' | 'model';
  /** For "model": the one that wrote the value in chat. `by` confirmed it. */
  model?: string;
  by: string | null;
  at: number;
  eventId: string;
  /** For an accepted value: where it was found. */
  itemId?: string;
  fireId?: string;
  connector?: string;
  evidence?: Evidence;
  /** The rule that accepted it, until a person has checked it. */
  rule?: string;
  /** For an accepted value: what a person or a file had put in the cell. It returns if the value is withdrawn. */
  replaced?: Cell;
  /** For "no-data": the connectors that had been tried. */
  tried?: string[];
};

/** Whether a person put the value there, by typing it or by confirming a model's. */
export const isEntered = (kind: CellSource['kind'] | undefined): boolean => kind === 'typed' || kind === 'model';

export type Cell = {text: string; source: CellSource | null};

export type CellHolder = {cells: Readonly<Record<string, string>>; sources: Readonly<Record<string, CellSource>>};

export const cellText = (record: Pick<CellHolder, 'cells'>, columnId: string | null | undefined): string =>
  (columnId && record.cells[columnId]) || '';

export const readCell = (record: CellHolder, columnId: string): Cell => ({
  text: cellText(record, columnId),
  source: record.sources[columnId] ?? null,
});

export const isFilled = (record: CellHolder, columnId: string | undefined): boolean =>
  cellText(record, columnId).trim() !== '';

export const hasNoData = (record: CellHolder, columnId: string | undefined): boolean =>
  columnId !== undefined && record.sources[columnId]?.kind === 'no-data';

export const isMissing = (record: CellHolder, columnId: string | undefined): boolean =>
  !isFilled(record, columnId) && !hasNoData(record, columnId);

/** A list cell is text like any other: one link a line. */
export const cellLines = (text: string): string[] =>
  text
    .split(/\r?\n/)
    .map(line => line.trim())
    .filter(Boolean);

/** The record's cells and sources with one cell replaced. Empty cells are not stored. */
export function withCell(record: CellHolder, columnId: string, cell: Cell): CellHolder {
  const {[columnId]: _text, ...cells} = record.cells;
  const {[columnId]: _source, ...sources} = record.sources;
  return {
    cells: cell.text === '' ? cells : {...cells, [columnId]: cell.text},
    sources: cell.source ? {...sources, [columnId]: cell.source} : sources,
  };
}
