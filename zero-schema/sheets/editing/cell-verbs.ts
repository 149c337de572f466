import * as v from 'valibot';
import {MAX_COLUMNS} from '../../core/limits.ts';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {counted} from '../../core/words.ts';
import {createRecords} from '../records/create-records.ts';
import {getColumn, recordName} from '../records/lookups.ts';
import {typeManyCells} from '../records/type-cells.ts';
import {checkEditBytes, checkEditSize, predictOnlyIfSmall} from './limits.ts';
import {openRecords} from './open-records.ts';

const DONE = {set: 'set', paste: 'pasted', fill: 'filled', clear: 'cleared', cut: 'cut'} as const;

export const setCells = defineVerb({
  name: 'cell.set_range',
  description:
    'Sets a block of cells as one action. Each of `rows` goes to the record at the same place in `recordIds`. Rows left over become new records; with too few, they repeat.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    sheetId: Id,
    recordIds: v.array(Id),
    columnIds: v.pipe(v.array(Id), v.minLength(1), v.maxLength(MAX_COLUMNS)),
    rows: v.pipe(v.array(v.array(Text)), v.minLength(1)),
    gesture: v.optional(v.picklist(['set', 'paste', 'fill', 'clear', 'cut']), 'set'),
  }),
  async run(scope, {sheetId, recordIds, columnIds, rows, gesture}) {
    const {sheet, records} = await openRecords(scope, sheetId, recordIds);
    for (const id of columnIds) await getColumn(scope, sheetId, id);
    const height = Math.max(rows.length, records.length);
    checkEditSize(height, columnIds.length);
    predictOnlyIfSmall(scope, height);
    if (new Set(columnIds).size < columnIds.length) throw new Refusal('invalid', 'A column is listed twice.');
    if (rows.some(row => row.length !== columnIds.length)) {
      throw new Refusal('invalid', `Each row needs ${counted(columnIds.length, 'value')}, one for each column.`);
    }
    checkEditBytes(Array.from({length: height}, (_, index) => rows[index % rows.length] ?? []).flat());
    const archived = records.find(record => record.archivedAt !== null);
    if (archived) throw new Refusal('locked', `${recordName(sheet, archived)} is archived, so nothing was changed.`);

    const textsOf = (index: number) =>
      columnIds.map((id, column) => [id, rows[index % rows.length]?.[column] ?? ''] as const);
    const changed = await typeManyCells(
      scope,
      records.map((record, index) => ({record, texts: textsOf(index)})),
    );
    const extra = rows.slice(records.length).map((_, index) => Object.fromEntries(textsOf(records.length + index)));
    const added = (await createRecords(scope, sheetId, extra, {typed: true})).length;
    const cells = counted(changed + added * columnIds.length, 'cell');
    scope.journal.summary = `${DONE[gesture]} ${cells}${added > 0 ? `, adding ${counted(added, 'record')}` : ''}`;
    return {changed, added};
  },
});
