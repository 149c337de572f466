import type {Column, SheetRecord} from '../../../zero-schema/schema.ts';
import type {ReimportExample} from '../../../zero-schema/sheets/import/verbs.ts';
import {type CellHolder, cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {inertText} from '../tables/write-csv.ts';

/** Where a file's value differs from the record's. `decided` means that a person put the record's value there. */
export type Difference = {column: Column; before: string; after: string; decided: boolean};

export type Comparison = {
  added: {key: string; row: string[]}[];
  paired: {key: string; row: string[]; recordId: string; differences: Difference[]}[];
  missing: ReimportExample[];
  skipped: ReimportExample[];
};

/** `columns` has the sheet's column for each of the file's, or nothing for one that is left out. */
export type Pairing = {columns: readonly (Column | undefined)[]; keyColumn: Column};

export type Keyed = CellHolder & Pick<SheetRecord, 'id'> & {archived: boolean};

export function differencesIn(record: CellHolder, row: readonly string[], {columns}: Pairing): Difference[] {
  return columns.flatMap((column, index) => {
    const [before, after = ''] = [cellText(record, column?.id), row[index]];
    // The apostrophe that Winnow's own safe CSV puts before a formula is no change.
    if (!column || after.trim() === '' || after === before || after === inertText(before)) return [];
    return [{column, before, after, decided: record.sources[column.id] !== undefined}];
  });
}

/** Pairs a file's rows with records by key. A key that does not point to exactly one of each is not guessed at. */
export function compareTable(rows: readonly string[][], records: readonly Keyed[], pairing: Pairing): Comparison {
  const keyIndex = pairing.columns.indexOf(pairing.keyColumn);
  const inFile = Map.groupBy(rows, row => row[keyIndex] ?? '');
  const inSheet = Map.groupBy(records, record => cellText(record, pairing.keyColumn.id));
  const comparison: Comparison = {added: [], paired: [], missing: [], skipped: []};

  for (const [key, sharing] of inFile) {
    const holders = inSheet.get(key) ?? [];
    const live = holders.filter(record => !record.archived);
    const [row = []] = sharing;
    const skip = (why: string): void => {
      for (const _ of sharing) comparison.skipped.push({key, why});
    };
    if (key.trim() === '') skip('Its key is empty.');
    else if (sharing.length > 1) skip(`${sharing.length} rows of the file have this key.`);
    else if (live.length > 1) skip(`${live.length} records have this key.`);
    else if (live[0])
      comparison.paired.push({key, row, recordId: live[0].id, differences: differencesIn(live[0], row, pairing)});
    else if (holders.length > 0) skip('Its record has been archived or merged.');
    else comparison.added.push({key, row});
  }
  for (const [key, holders] of inSheet) {
    if (inFile.has(key) && key.trim() !== '') continue;
    for (const record of holders) if (!record.archived) comparison.missing.push({key});
  }
  return comparison;
}
