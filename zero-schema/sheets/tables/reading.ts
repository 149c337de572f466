/** What a person may overrule in the preview. Whatever is left out is guessed. */
export type ReadOptions = {
  /** One character, or NO_SEPARATOR. */
  separator?: string;
  encoding?: string;
  /** The row of the file that holds the headers, counted from 1; 0 for none. */
  headerRow?: number;
  worksheet?: string;
  /** The numbers of rows that would be left out, but are records. */
  keepRows?: number[];
};

export const LEFT_OUT = {
  totals: 'Totals',
  units: 'Units',
  headers: 'The headers again',
  footer: 'A report’s footer',
} as const;

/** How a warning about such rows begins. */
export const NOT_RECORDS = 'Left out, as no record:';

/** A row under the headers that does not seem to be a record. `isKept` when somebody has put it back. */
export type LeftOutRow = {number: number; kind: keyof typeof LEFT_OUT; text: string; isKept: boolean};

/** How a file was read. */
export type TableReading = {
  format: 'text' | 'xlsx';
  /** Null for a workbook, and for text that is one column. */
  separator: string | null;
  encoding: string | null;
  headerRow: number;
  worksheet: string | null;
  worksheets: string[];
  columns: string[];
  /** Those of the columns that a workbook hides. */
  hiddenColumns: string[];
  leftOut: LeftOutRow[];
  nameColumn: string | null;
  urlColumn: string | null;
  warnings: string[];
};

export type Choice = {value: string; label: string};

export const NO_SEPARATOR = 'none';

export const SEPARATORS: readonly Choice[] = [
  {value: ',', label: 'Comma'},
  {value: ';', label: 'Semicolon'},
  {value: '\t', label: 'Tab'},
  {value: '|', label: 'Vertical bar'},
  {value: NO_SEPARATOR, label: 'None (one column)'},
];

/** Spelt as a reading reports them, so that the guess is one of the menu's entries. */
export const ENCODINGS: readonly Choice[] = [
  {value: 'UTF-8', label: 'Unicode (UTF-8)'},
  {value: 'UTF-16LE', label: 'Unicode (UTF-16 LE)'},
  {value: 'UTF-16BE', label: 'Unicode (UTF-16 BE)'},
  {value: 'UTF-32LE', label: 'Unicode (UTF-32 LE)'},
  {value: 'UTF-32BE', label: 'Unicode (UTF-32 BE)'},
  {value: 'ASCII', label: 'Plain English letters (ASCII)'},
  {value: 'windows-1252', label: 'Western European (Windows-1252)'},
  {value: 'ISO-8859-1', label: 'Western European (ISO-8859-1)'},
  {value: 'ISO-8859-15', label: 'Western European (ISO-8859-15)'},
  {value: 'macintosh', label: 'Western European (Mac Roman)'},
  {value: 'cp850', label: 'Western European (DOS 850)'},
  {value: 'windows-1250', label: 'Central European (Windows-1250)'},
  {value: 'ISO-8859-2', label: 'Central European (ISO-8859-2)'},
  {value: 'windows-1257', label: 'Baltic (Windows-1257)'},
  {value: 'windows-1251', label: 'Cyrillic (Windows-1251)'},
  {value: 'ISO-8859-5', label: 'Cyrillic (ISO-8859-5)'},
  {value: 'KOI8-R', label: 'Cyrillic (KOI8-R)'},
  {value: 'windows-1253', label: 'Greek (Windows-1253)'},
  {value: 'ISO-8859-7', label: 'Greek (ISO-8859-7)'},
  {value: 'windows-1254', label: 'Turkish (Windows-1254)'},
  {value: 'ISO-8859-9', label: 'Turkish (ISO-8859-9)'},
  {value: 'windows-1255', label: 'Hebrew (Windows-1255)'},
  {value: 'ISO-8859-8', label: 'Hebrew (ISO-8859-8)'},
  {value: 'windows-1256', label: 'Arabic (Windows-1256)'},
  {value: 'ISO-8859-6', label: 'Arabic (ISO-8859-6)'},
  {value: 'windows-1258', label: 'Vietnamese (Windows-1258)'},
  {value: 'windows-874', label: 'Thai (Windows-874)'},
  {value: 'Shift_JIS', label: 'Japanese (Shift JIS)'},
  {value: 'EUC-JP', label: 'Japanese (EUC-JP)'},
  {value: 'GB18030', label: 'Simplified Chinese (GB18030)'},
  {value: 'Big5', label: 'Traditional Chinese (Big5)'},
  {value: 'EUC-KR', label: 'Korean (EUC-KR)'},
];
