import {constants} from 'node:fs';
import {access, stat, writeFile} from 'node:fs/promises';
import {dirname, resolve} from 'node:path';
import {counted} from '../../../zero-schema/core/words.ts';
import {exportSheet} from '../../sheets/export/export-sheet.ts';
import {madeWhole} from '../../sheets/tables/made-whole.ts';
import type {EnrichJob} from './enrich-rows.ts';

export type OutputOptions = {out: string; exact?: boolean; evidence?: boolean};

/** Two names can lead to one file, through a link or a change of case, so it is the files that are compared. */
export async function checkOutput(input: string, out: string): Promise<void> {
  const [read, written] = [await stat(input, {bigint: true}), await stat(out, {bigint: true}).catch(() => undefined)];
  if (written?.dev === read.dev && written.ino === read.ino) {
    throw new Error(`--out is the list that is being read, ${input}. Give the result another name.`);
  }
  if (written?.isDirectory()) throw new Error(`--out must name a file, and ${out} is a folder.`);
  await access(written ? out : dirname(resolve(out)), constants.W_OK).catch(() => {
    throw new Error(`${out} cannot be written. Check that its folder exists and that you may write there.`);
  });
}

export async function writeOutput(
  {services, actor, sheetId}: Pick<EnrichJob, 'services' | 'actor' | 'sheetId'>,
  columnIds: string[],
  {out, exact, evidence}: OutputOptions,
): Promise<void> {
  const format = /\.xlsx$/i.test(out) ? 'xlsx' : 'csv';
  const style = exact ? 'exact' : 'safe';
  const {chunks, marked} = await exportSheet(services, actor, sheetId, {
    columnIds,
    filter: [],
    format,
    style,
    provenance: evidence,
  });
  // Whole before the file is opened, so that a failed export leaves an earlier file as it was.
  await writeFile(out, await madeWhole(chunks));
  if (marked === 0) return;
  console.error(
    `Marked ${counted(marked, 'cell')} with an apostrophe, so that a spreadsheet cannot run it as a formula. ` +
      'Use --exact for a CRM, or an --out that ends in .xlsx.',
  );
}
