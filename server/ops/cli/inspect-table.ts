import {once} from 'node:events';
import {scanTable} from '../../sheets/tables/read-table.ts';
import {fileOnDisk} from '../../sheets/tables/table-file.ts';
import {type ReadingFlags, readOptionsOf} from './reading-flags.ts';

const OPENING = '{\n  "rows": [';

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Prints one JSON object: the rows as they are read, one to a line, and then how they were read. */
export async function printTable(file: string, flags: ReadingFlags = {}): Promise<void> {
  // A program such as `head` stops reading when it has seen enough.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    throw error;
  });
  let count = 0;
  const lineOf = (row: string[]): string => `${count++ > 0 ? ',' : OPENING}\n    ${JSON.stringify(row)}`;
  const onRows = (rows: string[][]): Promise<void> => write(rows.map(lineOf).join(''));
  const reading = await scanTable(await fileOnDisk(file), readOptionsOf(flags), {onRows});
  await write(`${count > 0 ? '\n  ' : OPENING}],${JSON.stringify(reading, null, 2).slice(1)}\n`);
  // Repeated on standard error, where they are seen even if the JSON is piped on or scrolls past.
  for (const warning of reading.warnings) console.error(`warning: ${warning}`);
}
