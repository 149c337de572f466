import {MAX_COLUMNS, MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Sheet} from '../../../zero-schema/schema.ts';
import {getColumn, getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {type MappedHeader, NEW_COLUMN} from '../../../zero-schema/sheets/update/preview.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {readUpload} from '../import/readings.ts';
import {type KeyCandidate, rankKeys} from './choose-key.ts';
import {compareRows, type RowChanges} from './compare-rows.ts';
import {mapHeaders} from './map-headers.ts';
import {readColumns, readRecords} from './read-sheet.ts';
import {recallChoices} from './update-choices.ts';
import type {UpdateRequest} from './update-request.ts';

export type Comparison = RowChanges & {
  sheet: Sheet;
  mapping: MappedHeader[];
  /** Without one, nothing has been compared. */
  key?: KeyCandidate;
  keyIsRemembered: boolean;
  refusal?: Refusal;
};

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
  const table = await readUpload(sql, {workspaceId: actor.workspaceId, uploadId}, request.options);
  const remembered = await recallChoices(sql, sheetId);
  const columns = await readColumns(sql, sheetId);
  const mapping = mapHeaders(table.columns, columns, remembered.mapping, request);
  const shared = mapping.flatMap(({header, to}, index) => {
    const column = columns.find(({id}) => id === to);
    return column ? {id: column.id, name: column.name, header, index} : [];
  });
  if (chosenKey && !shared.some(({id}) => id === keyColumnId))
    throw new Refusal('invalid', `The file has no column called “${chosenKey.name}” to use as the key.`);

  const records = await readRecords(sql, sheetId);
  const candidates = rankKeys(shared, table.rows, records, sheet, keyColumnId ?? remembered.keyColumnId);
  const key = candidates.find(({id}) => id === keyColumnId) ?? candidates[0];
  const changes = compareRows({rows: table.rows, records, sheet, mapping, shared, key}, request);

  const live = (rows: readonly {life: string}[]): number => rows.filter(({life}) => life === 'live').length;
  const refusal = key
    ? (overLimit('record', live(records), changes.added.length, MAX_RECORDS) ??
      overLimit('column', live(columns), mapping.filter(({to}) => to === NEW_COLUMN).length, MAX_COLUMNS))
    : new Refusal('invalid', 'None of the file’s headers is mapped to a column of this sheet, so there is no key.');
  return {...changes, sheet, mapping, key, keyIsRemembered: key?.id === remembered.keyColumnId, refusal};
}
