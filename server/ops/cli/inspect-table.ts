import {readFile} from 'node:fs/promises';
import type {TableReading} from '../../../zero-schema/sheets/tables/reading.ts';
import {readTable} from '../../sheets/tables/read-table.ts';
import {type ReadingFlags, readOptionsOf} from './reading-flags.ts';

export async function inspectTable(file: string, flags: ReadingFlags = {}): Promise<TableReading & {rows: string[][]}> {
  const table = await readTable(await readFile(file), readOptionsOf(flags));
  // Repeated on standard error, where they are seen even if the JSON is piped on or scrolls past.
  for (const warning of table.warnings) console.error(`warning: ${warning}`);
  return table;
}
