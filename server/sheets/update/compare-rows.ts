import type {Sheet} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {type MappedHeader, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import {markOf} from '../../core/verbs/seen.ts';
import {inertText} from '../tables/write-csv.ts';
import type {SharedColumn} from './choose-key.ts';
import {withoutZeros} from './loose-key.ts';
import {type Fate, type Pair, pairRows} from './pair-rows.ts';
import type {KnownRecord} from './read-sheet.ts';
import type {UpdateRequest} from './update-request.ts';

/** Where a file's value differs from a record's. `index` is the file's column. */
export type Difference = {
  index: number;
  before: string;
  after: string;
  /** Given when somebody typed, accepted or cleared the record's value. It stands for that very value. */
  conflictId?: string;
};

type PairedRow = Pair & {row: string[]};

export type RowChanges = {
  added: {row: string[]; withdrawn?: KnownRecord}[];
  /** Every record that has a row, with its differences if there are any. */
  paired: {record: KnownRecord; differences: Difference[]}[];
  /** Pairs that are sure, although their keys differ. */
  loose: PairedRow[];
  likely: (PairedRow & {id: string; answer?: boolean})[];
  missing: KnownRecord[];
  skipped: {row: string[]; why: string}[];
  shared: SharedColumn[];
};

type Sides = {
  rows: string[][];
  records: readonly KnownRecord[];
  sheet: Sheet;
  mapping: readonly MappedHeader[];
  shared: SharedColumn[];
  key?: SharedColumn;
};

type Differ = (record: KnownRecord, pairs: readonly PairedRow[]) => Difference[];

function differFor({rows, sheet, mapping, key}: Sides): Differ {
  const keyIsIdentity = key?.id === sheet.nameColumnId || key?.id === sheet.websiteColumnId;
  const keepsZeros = mapping.map((_, index) => rows.some(row => /^0\d+$/.test(row[index] ?? '')));
  // Neither the apostrophe of a guarded CSV nor the zeros that a spreadsheet took off a whole column are a change.
  const says = (after: string, before: string, index: number): boolean =>
    after.trim() !== '' &&
    after !== before &&
    after !== inertText(before) &&
    (keepsZeros[index] === true || after !== withoutZeros(before));

  return (record, pairs) =>
    mapping.flatMap(({to}, index) => {
      if (to === SKIPPED_COLUMN) return [];
      const before = cellText(record, to);
      const isKey = index === key?.index;
      // A merged-away record's row speaks only where the record's own is silent, and only of what is new.
      const speaker =
        pairs.find(({alias, row}) => !alias && row[index]?.trim()) ??
        pairs.find(({alias, row}) => alias && !isKey && says(row[index] ?? '', cellText(alias, to), index));
      const after = speaker?.row[index] ?? '';
      // An ID is only ever filled in, or given its zeros back.
      if (isKey && !keyIsIdentity && before.trim() !== '' && withoutZeros(after) !== before) return [];
      if (!says(after, before, index) || (isKey && speaker?.otherwise?.kind === 'skipped')) return [];
      return {index, before, after, ...(record.sources[to] && {conflictId: markOf([record.id, to, before, after])})};
    });
}

export function compareRows(sides: Sides, {pairs, pairAll}: Pick<UpdateRequest, 'pairs' | 'pairAll'>): RowChanges {
  const {rows, records, sheet, shared, key} = sides;
  const changes: RowChanges = {added: [], paired: [], loose: [], likely: [], missing: [], skipped: [], shared};
  if (!key) return changes;
  const [name, website] = [sheet.nameColumnId, sheet.websiteColumnId].map(id => shared.find(each => each.id === id));
  const differ = differFor(sides);
  const sure: PairedRow[] = [];
  const spokenFor = new Set<KnownRecord>();

  function settle(fate: Fate, row: string[], at: number): void {
    if (fate.kind === 'new') changes.added.push({row, withdrawn: fate.withdrawn});
    else if (fate.kind === 'skipped') changes.skipped.push({row, why: fate.why});
    else {
      const pair = {...fate, row};
      // Where pairing would change nothing and the row could not be added, there is nothing to ask.
      const isMoot = fate.otherwise?.kind === 'skipped' && differ(fate.record, [pair]).length === 0;
      const asks = fate.kind === 'likely' && !isMoot;
      const id = asks ? markOf([at, fate.record.id]) : '';
      const answer = !asks || (pairs[id] ?? pairAll);
      if (asks) changes.likely.push({...pair, id, answer});
      else if (fate.why) changes.loose.push(pair);
      if (answer) sure.push(pair);
      if (answer === false) settle(fate.otherwise ?? {kind: 'new'}, row, at);
      else spokenFor.add(fate.record);
    }
  }
  for (const [at, fate] of pairRows(rows, records, {key, name, website}).entries()) settle(fate, rows[at] ?? [], at);

  for (const [record, its] of Map.groupBy(sure, pair => pair.record))
    changes.paired.push({record, differences: differ(record, its)});
  const inDoubt = new Set(changes.skipped.map(({row}) => row[key.index]).filter(Boolean));
  changes.missing = records.filter(
    record => record.life === 'live' && !spokenFor.has(record) && !inDoubt.has(cellText(record, key.id)),
  );
  return changes;
}

/** Stands for every conflict and likely pair, which an answer for all or for a column must not outgrow. */
export const markOfDoubts = ({paired, likely}: RowChanges): string =>
  markOf([
    paired.flatMap(({differences}) => differences.flatMap(each => each.conflictId ?? [])),
    likely.map(({id}) => id),
  ]);
