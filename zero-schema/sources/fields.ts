import type {ColumnType} from '../sheets/records/cell.ts';

/** A pool's columns, in order. */
export const FIELDS = {
  verdict: {name: 'Verdict', type: 'text'},
  status: {name: 'Status', type: 'text'},
  title: {name: 'Title', type: 'text'},
  claimed: {name: 'Claimed title', type: 'text'},
  url: {name: 'URL', type: 'url'},
  sections: {name: 'Sections', type: 'text'},
  rank: {name: 'Rank', type: 'text'},
  sensitivity: {name: 'Sensitivity', type: 'select'},
  confidence: {name: 'Confidence', type: 'number'},
  origin: {name: 'Origin', type: 'text'},
  publisher: {name: 'Publisher', type: 'text'},
  published: {name: 'Published', type: 'date'},
  note: {name: 'Note', type: 'text'},
  reason: {name: 'Reason', type: 'text'},
} as const satisfies Record<string, {name: string; type: ColumnType}>;

export type Field = keyof typeof FIELDS;

/** Copies of what the gate knows, kept in cells so that filters, sorts and exports see them. Nobody can type there. */
export const REFLECTED_FIELDS = ['verdict', 'reason', 'status', 'rank', 'confidence', 'origin'] as const;
export type ReflectedField = (typeof REFLECTED_FIELDS)[number];

export type TypedField = Exclude<Field, ReflectedField>;

export const FIELD_NAMES = Object.keys(FIELDS) as Field[];

export const isTypedField = (field: Field): field is TypedField => !REFLECTED_FIELDS.some(each => each === field);

/** The database's triggers build these ids too. */
export const fieldColumnId = (sheetId: string, field: Field): string => `${sheetId}-${field}`;
