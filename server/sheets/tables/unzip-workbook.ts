import {Unzip, UnzipInflate, unzipSync} from 'fflate';
import {MAX_UNZIPPED_BYTES} from '../../../zero-schema/core/limits.ts';
import {otherFormat} from './other-formats.ts';
import {megabytes} from './phrases.ts';
import {TableError} from './table-error.ts';

/** Cells and what gives them meaning. Pictures, charts, comments and macros stay packed. */
const NEEDED =
  /^xl\/(?:workbook\.xml|_rels\/workbook\.xml\.rels|styles\.xml|sharedStrings\.xml|worksheets\/(?:_rels\/)?[^/]+)$/;
const STEP_BYTES = 16 * 1024;

const tooLarge = (): TableError =>
  new TableError(
    `This workbook unzips to more than the limit of ${megabytes(MAX_UNZIPPED_BYTES)}. Save the list as CSV.`,
  );

function refuseOtherArchives(names: string[]): void {
  if (names.includes('xl/workbook.xml')) return;
  if (names.includes('xl/workbook.bin')) throw otherFormat('a binary Excel workbook (.xlsb)', true);
  if (names.includes('content.xml')) throw otherFormat('an OpenDocument file (.ods)', true);
  if (names.includes('word/document.xml')) throw otherFormat('a Word document');
  if (names.some(name => name.endsWith('.iwa'))) throw otherFormat('a Numbers file');
  throw new TableError('This is a zip archive, not a workbook. Unzip it and choose the list inside.');
}

/** An archive can understate its sizes, so they are also measured, a little at a time and keeping nothing. */
function measure(bytes: Uint8Array, declared: number): void {
  let total = 0;
  const archive = new Unzip(file => {
    if (!NEEDED.test(file.name)) return;
    file.ondata = (_error, data) => {
      total += data?.length ?? 0;
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    archive.push(bytes.subarray(at, at + STEP_BYTES));
    if (total > declared) throw new Error('The archive holds more than it declares');
  }
}

/** The parts of a workbook that hold its cells, by path. Too large an archive is refused before it is unzipped. */
export function unzipWorkbook(bytes: Uint8Array): Record<string, Uint8Array> {
  const names: string[] = [];
  let declared = 0;
  unzipSync(bytes, {
    filter: ({name, originalSize}) => {
      names.push(name);
      if (NEEDED.test(name)) declared += originalSize;
      return false;
    },
  });
  refuseOtherArchives(names);
  if (declared > MAX_UNZIPPED_BYTES) throw tooLarge();
  measure(bytes, declared);
  return unzipSync(bytes, {filter: ({name}) => NEEDED.test(name)});
}
