import type {RowOf} from '../../schema.ts';
import type {CellSource} from '../records/cell.ts';

export type Version = RowOf<'versions'>;

export const PAGE_SIZE = 100;

/** How a cell came to differ. "added" and "removed" are the cells of a record or column that only one side has. */
export const CHANGE_KINDS = ['accepted', 'typed', 'model', 'repaired', 'no-data', 'other', 'added', 'removed'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

export type CellChange = {
  recordId: string;
  record: string;
  columnId: string;
  column: string;
  kind: ChangeKind;
  before: string;
  after: string;
  source: CellSource | null;
};

export type Comparison = {
  cells: Partial<Record<ChangeKind, number>>;
  records: {added: number; removed: number};
  columns: {added: string[]; removed: string[]; renamed: {from: string; to: string}[]};
  /** One page, in the sheet's order. */
  changes: CellChange[];
};

/** What nobody has decided yet. None of it is in a cell, so none of it goes into a version. */
export type Pending = {
  packs: {bundleKey: string; name: string; isPrompt: boolean; items: number; records: number}[];
  /** Responses flagged as needing a rerun or a human. */
  flagged: number;
  firing: number;
};
