import {readFile} from 'node:fs/promises';
import type {ReadOptions, TableReading} from '../../../zero-schema/sheets/tables/reading.ts';
import {readTable} from '../../sheets/tables/read-table.ts';

type Flags = Omit<ReadOptions, 'headerRow'> & {headerRow?: string};

export async function inspectTable(file: string, flags: Flags = {}): Promise<TableReading & {rows: string[][]}> {
  const table = await readTable(await readFile(file), {
    ...flags,
    separator: flags.separator === 'tab' || flags.separator === '\\t' ? '\t' : flags.separator,
    headerRow: flags.headerRow === undefined ? undefined : Number(flags.headerRow),
  });
  // Repeated on standard error, where they are seen even if the JSON is piped on or scrolls past.
  for (const warning of table.warnings) console.error(`warning: ${warning}`);
  return table;
}
