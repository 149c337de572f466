import type {Command} from 'commander';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';

export type ReadingFlags = Omit<ReadOptions, 'headerRow'> & {headerRow?: string};

/** The flags that overrule what is guessed about a list. */
export const withReadingFlags = (command: Command): Command =>
  command
    .option('--separator <character>', 'use this separator; "tab" for tabs')
    .option('--encoding <name>', 'use this text encoding')
    .option('--header-row <number>', 'the row that holds the headers; 0 for none')
    .option('--worksheet <name>', 'read this worksheet');

export const readOptionsOf = ({separator, encoding, headerRow, worksheet}: ReadingFlags): ReadOptions => ({
  separator: separator === 'tab' || separator === '\\t' ? '\t' : separator,
  encoding,
  headerRow: headerRow === undefined ? undefined : Number(headerRow),
  worksheet,
});
