import ExcelJS from 'exceljs';
import {strFromU8, strToU8, unzipSync, zipSync} from 'fflate';
import {readTable} from '../read-table.ts';

export const readString = (text, options) => readTable(Buffer.from(text), options);

export async function* inBatches(rows, size = 3) {
  for (let at = 0; at < rows.length; at += size) yield rows.slice(at, at + size);
}

export async function workbookOf(build) {
  const workbook = new ExcelJS.Workbook();
  build(workbook);
  return new Uint8Array(await workbook.xlsx.writeBuffer());
}

/** Edits a workbook's XML, to get what programs other than exceljs write. */
export function rewritten(bytes, edit) {
  const parts = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith('/'));
  return zipSync(Object.fromEntries(parts.map(([path, part]) => [path, strToU8(edit(strFromU8(part), path))])), {
    level: 1,
  });
}
