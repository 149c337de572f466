import type {Sheet} from '../../../zero-schema/schema.ts';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {type MappedHeader, SKIPPED_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Follow} from '../../core/http/progress.ts';
import {markOf} from '../../core/verbs/seen.ts';
import {type ParsedUpload, rowPieces} from '../import/readings.ts';
import {inertText} from '../tables/write-csv.ts';
import type {SharedColumn} from './choose-key.ts';
import {forEachInTurns} from './in-groups.ts';
import {withoutZeros} from './loose-key.ts';
import {type Fate, isPair, type MarkedRow, type Pair, pairRows, type Unpaired} from './pair-rows.ts';
import {type KnownRecord, type MarkedRecord, readRecords, readWhole} from './read-sheet.ts';
import type {UpdateRequest} from './update-request.ts';

/** Where a file's value differs from a record's. `index` is the file's column. */
export type Difference = {
  index: number;
  before: string;
  after: string;
  /** Given when somebody typed, accepted or cleared the record's value. It stands for that very value. */
  conflictId?: string;
};

type PairedRow = Omit<Pair, 'record' | 'alias'> & {record: KnownRecord; alias?: KnownRecord; row: string[]};

/** What a stretch of the file would do. */
export type RowChanges = {
  added: {row: string[]; withdrawnId?: string}[];
  /** Every record that has a row, with its differences if there are any. */
  paired: {record: KnownRecord; differences: Difference[]}[];
  /** Pairs that are sure, although their keys differ. */
  loose: PairedRow[];
  likely: (PairedRow & {id: string; answer?: boolean})[];
  missingIds: string[];
  skipped: {row: string[]; why: string}[];
};

export type Sides = {
  file: ParsedUpload;
  sheet: Sheet;
  mapping: readonly MappedHeader[];
  shared: SharedColumn[];
  key: SharedColumn;
  follow: Follow;
};

type Differ = (record: KnownRecord, pairs: readonly PairedRow[]) => Difference[];

const isIdentity = ({key, sheet}: Sides): boolean => key.id === sheet.nameColumnId || key.id === sheet.websiteColumnId;

/** `keepsZeros` says of each of the file's columns whether a number in it begins with a zero. */
function differFor(sides: Sides, keepsZeros: readonly boolean[]): Differ {
  const {mapping, key} = sides;
  const keyIsIdentity = isIdentity(sides);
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
      if (pairs.length === 1 && pairs[0]?.row[index] === before) return [];
      const isKey = index === key.index;
      // A merged-away record's row speaks only where the record's own is silent, and only of what is new.
      const speaker =
        pairs.find(({alias, row}) => !alias && row[index]?.trim()) ??
        pairs.find(({alias, row}) => alias && !isKey && says(row[index] ?? '', cellText(alias, to), index));
      const after = speaker?.row[index] ?? '';
      // An ID is only ever filled in, or given its zeros back.
      if (isKey && !keyIsIdentity && before.trim() !== '' && withoutZeros(after) !== before) return [];
      if (!says(after, before, index) || (isKey && (speaker?.keyIsTaken || speaker?.otherwise?.kind === 'skipped')))
        return [];
      return {index, before, after, ...(record.sources[to] && {conflictId: markOf([record.id, to, before, after])})};
    });
}

/** Reads both sides for their marks alone, and pairs them. */
async function pairSides(
  sql: Sql,
  sides: Sides,
): Promise<{fates: Fate[]; records: MarkedRecord[]; keepsZeros: boolean[]}> {
  const {file, sheet, shared, key, follow} = sides;
  const marks = [key.id, sheet.nameColumnId, sheet.websiteColumnId].map(id => shared.find(each => each.id === id));
  const records: MarkedRecord[] = [];
  const markIds = marks.map(mark => mark?.id ?? '');
  for await (const page of follow(readRecords(sql, sheet.id, markIds)))
    for (const {
      id,
      life,
      mergedInto,
      texts: [key = '', name = '', website = ''],
    } of page)
      records.push({id, life, mergedInto, key, name, website});
  const rows: MarkedRow[] = [];
  let keepsZeros = sides.mapping.map(() => false);
  for await (const piece of follow(rowPieces(sql, file))) {
    keepsZeros = keepsZeros.map((keeps, index) => keeps || piece.some(row => /^0\d+$/.test(row[index] ?? '')));
    for (const row of piece) {
      const [key = '', name = '', website = ''] = marks.map(mark => mark && row[mark.index]);
      rows.push({at: rows.length, key, name, website});
    }
  }
  return {fates: await pairRows(rows, records, isIdentity(sides)), records, keepsZeros};
}

/** For each record that has a merged-away record's row, the place of the last of its rows. */
function lastRowsOf(fates: readonly Fate[]): Map<string, number> {
  const lastRows = new Map<string, number>();
  for (const fate of fates) if (isPair(fate) && fate.alias) lastRows.set(fate.record.id, 0);
  fates.forEach((fate, at) => {
    if (isPair(fate) && lastRows.has(fate.record.id)) lastRows.set(fate.record.id, at);
  });
  return lastRows;
}

const noChanges = (): RowChanges => ({added: [], paired: [], loose: [], likely: [], missingIds: [], skipped: []});

/** Only one piece of the file, and its records, are held whole at a time. The missing records come last. */
export async function* compareRows(
  sql: Sql,
  sides: Sides,
  {pairs, pairAll}: Pick<UpdateRequest, 'pairs' | 'pairAll'>,
): AsyncGenerator<RowChanges> {
  const {fates, records, keepsZeros} = await pairSides(sql, sides);
  const differ = differFor(sides, keepsZeros);
  const lastRows = lastRowsOf(fates);
  const sure = new Map<string, PairedRow[]>();
  const spokenFor = new Set<string>();
  const inDoubt = new Set<string | undefined>();

  function settleAlone(changes: RowChanges, fate: Unpaired, row: string[]): void {
    if (fate.kind === 'new') changes.added.push({row, withdrawnId: fate.withdrawn?.id});
    else {
      changes.skipped.push({row, why: fate.why});
      inDoubt.add(row[sides.key.index] || undefined);
    }
  }

  function settlePair(changes: RowChanges, pair: PairedRow, recordId: string, at: number): void {
    // Where pairing would change nothing and the row could not be added, there is nothing to ask.
    const isMoot = pair.otherwise?.kind === 'skipped' && differ(pair.record, [pair]).length === 0;
    const asks = pair.kind === 'likely' && !isMoot;
    const id = asks ? markOf([at, recordId]) : '';
    const answer = !asks || (pairs[id] ?? pairAll);
    if (asks) changes.likely.push({...pair, id, answer});
    else if (pair.why) changes.loose.push(pair);
    if (answer === false) settleAlone(changes, pair.otherwise ?? {kind: 'new'}, pair.row);
    else spokenFor.add(recordId);

    const its = [...(sure.get(recordId) ?? []), ...(answer ? [pair] : [])];
    if (at < (lastRows.get(recordId) ?? at)) sure.set(recordId, its);
    else if (its.length > 0) changes.paired.push({record: pair.record, differences: differ(pair.record, its)});
  }

  let start = 0;
  for await (const piece of sides.follow(rowPieces(sql, sides.file))) {
    const ofPiece = fates.slice(start, start + piece.length);
    const ids = ofPiece.filter(isPair).flatMap(({record, alias}) => (alias ? [record.id, alias.id] : record.id));
    const whole = await readWhole(sql, ids);
    const changes = noChanges();
    for (const [place, fate] of ofPiece.entries()) {
      const row = piece[place] ?? [];
      if (isPair(fate)) {
        const {record, alias} = fate;
        const pair = {...fate, row, record: whole(record.id), alias: alias && whole(alias.id)};
        settlePair(changes, pair, record.id, start + place);
      } else settleAlone(changes, fate, row);
    }
    start += piece.length;
    yield changes;
  }
  const missingIds: string[] = [];
  await forEachInTurns(records, ({id, life, key}) => {
    if (life === 'live' && !spokenFor.has(id) && !inDoubt.has(key)) missingIds.push(id);
  });
  yield {...noChanges(), missingIds};
}

/** Counts the conflicts and likely pairs, which an answer for all or for a column must not outgrow. */
export class Doubts {
  conflicts = 0;
  likely = 0;
  /** Stands for every one of them. */
  mark = markOf([]);

  add({paired, likely}: RowChanges): void {
    const conflictIds = paired.flatMap(({differences}) => differences.flatMap(each => each.conflictId ?? []));
    this.conflicts += conflictIds.length;
    this.likely += likely.length;
    this.mark = markOf([this.mark, conflictIds, likely.map(({id}) => id)]);
  }
}
