import {type Command, Option} from 'commander';
import type {ReadOptions} from '../../../zero-schema/sheets/tables/reading.ts';

export type ReadingFlags = Partial<Record<keyof ReadOptions, string>>;

const encodingFlag = (): Option => new Option('--encoding <name>', 'use this text encoding');

/** The flags of every command that reads a list. */
export const withReadingFlags = (command: Command): Command =>
  command
    .option('--separator <character>', 'use this separator; "tab" for tabs')
    .addOption(encodingFlag())
    .option('--header-row <number>', 'the row that holds the headers; 0 for none')
    .option('--worksheet <name>', 'read this worksheet')
    .option('--keep-rows <numbers>', 'rows that were left out but are records, such as 2,41');

export function readOptionsOf({separator, encoding, headerRow, worksheet, keepRows}: ReadingFlags): ReadOptions {
  return {
    separator: separator === 'tab' || separator === '\\t' ? '\t' : separator,
    encoding,
    headerRow: headerRow === undefined ? undefined : Number(headerRow),
    worksheet,
    keepRows: keepRows?.split(',').map(Number),
  };
}
