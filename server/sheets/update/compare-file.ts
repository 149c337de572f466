import {createSlots} from '../../../connectors/http/slots.ts';
import {MAX_COLUMNS, MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {getColumn, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {type MappedHeader, NEW_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import {following} from '../../core/http/progress.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {countRecords} from '../filters/follow-records.ts';
import {CHUNK_ROWS} from '../import/reading-pieces.ts';
import {rowPieces, wholeReading} from '../import/readings.ts';
import {type KeyCandidate, rankKeys, SAMPLE_ROWS, type SharedColumn} from './choose-key.ts';
import {compareRows, type RowChanges} from './compare-rows.ts';
import {mapHeaders} from './map-headers.ts';
import {PAGE_ROWS, readColumns} from './read-sheet.ts';
import {recallChoices} from './update-choices.ts';
import type {UpdateRequest} from './update-request.ts';

export type Comparison = {
  sheet: Sheet;
  mapping: MappedHeader[];
  /** Without one, nothing has been compared. */
  key?: KeyCandidate;
  keyIsRemembered: boolean;
  shared: SharedColumn[];
  /** It can be read once. */
  changes: AsyncIterable<RowChanges> | [];
  /** Why the update cannot be made, if it adds so many records. */
  refusal(added: number): Refusal | undefined;
};

/** Rows and records together. A comparison holds a few hundred bytes for each. */
const LARGE = 200_000;
const largeComparisons = createSlots(1);

async function* oneAtATime(changes: AsyncIterable<RowChanges>): AsyncGenerator<RowChanges> {
  const [turn, end] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  void largeComparisons(() => {
    turn.resolve();
    return end.promise;
  });
  try {
    await turn.promise;
    yield* changes;
  } finally {
    end.resolve();
  }
}

function overLimit(what: string, held: number, added: number, most: number): Refusal | undefined {
  if (added === 0 || held + added <= most) return undefined;
  const sum = `The file would add ${counted(added, what)} to ${figure(held)}, and a sheet holds at most ${figure(most)}`;
  return new Refusal('limit', `${sum}. Nothing was changed.`);
}

/** Everything that an update would do, as the sheet stands. Its preview and its plan both read this. */
export async function compareFile(scope: ServerScope, request: UpdateRequest): Promise<Comparison> {
  const {sql, actor} = scope;
  const {sheetId, uploadId, keyColumnId} = request;
  const sheet = await getSheet(scope, sheetId);
  const chosenKey = keyColumnId && (await getColumn(scope, sheetId, keyColumnId));
  const file = await wholeReading(sql, {workspaceId: actor.workspaceId, uploadId}, request.options);
  const remembered = await recallChoices(sql, sheetId);
  const columns = await readColumns(sql, sheetId);
  const mapping = mapHeaders(file.preview.columns, columns, remembered.mapping, request);
  const shared = mapping.flatMap(({header, to}, index) => {
    const column = columns.find(({id}) => id === to);
    return column ? {id: column.id, name: column.name, header, index} : [];
  });
  if (chosenKey && !shared.some(({id}) => id === keyColumnId))
    throw new Refusal('invalid', `The file has no column called “${chosenKey.name}” to use as the key.`);

  const records = await countRecords(sql, sheetId);
  // Each side is read twice.
  const follow = following(2 * (Math.ceil(records / PAGE_ROWS) + Math.ceil(file.preview.rowCount / CHUNK_ROWS)));
  const sample: string[][] = [];
  for await (const piece of rowPieces(sql, file)) if (sample.push(...piece) >= SAMPLE_ROWS) break;
  const wantedId = keyColumnId ?? remembered.keyColumnId;
  const candidates = await rankKeys(sql, shared, sample.slice(0, SAMPLE_ROWS), sheet, wantedId, follow);
  const key = candidates.find(({id}) => id === keyColumnId) ?? candidates[0];
  const compared = {sheet, mapping, shared, key, keyIsRemembered: key?.id === remembered.keyColumnId};
  if (!key) {
    const why = 'None of the file’s headers is mapped to a column of this sheet, so there is no key.';
    return {...compared, changes: [], refusal: () => new Refusal('invalid', why)};
  }

  const liveColumns = columns.filter(({life}) => life === 'live').length;
  const changes = compareRows(sql, {file, sheet, mapping, shared, key, follow}, request);
  return {
    ...compared,
    changes: records + file.preview.rowCount > LARGE ? oneAtATime(changes) : changes,
    refusal: added =>
      overLimit('record', records, added, MAX_RECORDS) ??
      overLimit('column', liveColumns, mapping.filter(({to}) => to === NEW_COLUMN).length, MAX_COLUMNS),
  };
}
