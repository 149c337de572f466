const MEGABYTE = 1024 * 1024;

export const MAX_UPLOAD_BYTES = 800 * MEGABYTE;
/** Of a file that has to be in memory all at once, such as a workbook. */
export const MAX_WHOLE_FILE_BYTES = 100 * MEGABYTE;
/** A browser sends a file in parts of this size, each well within the limit on a request. */
export const PART_BYTES = 8 * MEGABYTE;
/** A workbook is a zip archive: this bounds what it unpacks to. */
export const MAX_UNZIPPED_BYTES = 200 * MEGABYTE;
/** This counts the filled cells of all of a workbook's worksheets, whose text is held in memory while it is read. */
export const MAX_WORKBOOK_CELLS = 2_500_000;
export const MAX_RECORDS = 1_000_000;
/** In a filter that names records by their ids. */
export const MAX_LISTED_RECORDS = 100_000;
export const MAX_COLUMNS = 500;
/** In UTF-16 code units, as `String.length` counts. */
export const MAX_CELL_LENGTH = 100_000;
