/** What a header may be mapped to, besides a column's id. */
export const NEW_COLUMN = 'new';
export const SKIPPED_COLUMN = 'skip';

export type MappedHeader = {
  header: string;
  /** A column's id, `NEW_COLUMN` or `SKIPPED_COLUMN`. */
  to: string;
  /** Why, where the names alone do not say. */
  why?: 'remembered' | 'renamed' | 'deleted';
};

export const UPDATE_GROUPS = ['new', 'changed', 'conflicting', 'likely', 'paired', 'missing', 'skipped'] as const;
export type UpdateGroup = (typeof UPDATE_GROUPS)[number];

/** A row of the file, a record, or one cell of a pair. Long texts are cut. */
export type UpdateLine = {
  name: string;
  key: string;
  why?: string;
  /** Of a conflict or a likely pair, for settling it. A conflict's changes with the cell's value. */
  id?: string;
  columnId?: string;
  column?: string;
  before?: string;
  after?: string;
  /** Of a conflict: how the sheet's value came there, and through whom. */
  decided?: {kind: string; by: string | null};
  /** Of a pair whose keys differ: the record's side. */
  record?: {name: string; key: string};
};

export type UpdatePreview = {
  mapping: MappedHeader[];
  /** Null when no header is mapped to a column of the sheet. */
  keyColumnId: string | null;
  keyIsRemembered: boolean;
  /** Why the key looks like the wrong one. */
  keyDoubt: string | null;
  /** A row can be both changed and conflicting. `examples` are one page of the group's `lines`. */
  groups: Record<UpdateGroup, {rows: number; lines: number; examples: UpdateLine[]}>;
  /** The number of conflicts, by column id. */
  conflicts: Record<string, number>;
  /** Likely pairs that have no answer yet, and so are left out. */
  unanswered: number;
  unchanged: number;
  newColumns: string[];
  /** Why the update would be refused. */
  refusal: string | null;
  seen: string;
};
