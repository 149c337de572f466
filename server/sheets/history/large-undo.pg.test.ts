import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {applyCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {archiveRecords, duplicateRecords, setCells} from '../../../zero-schema/sheets/editing/verbs.ts';
import {assignRecords} from '../../../zero-schema/sheets/team/verbs.ts';
import {startApp} from '../../testing/app.ts';
import {awaitImport} from '../import/await-import.ts';
import {sheetToUpdate} from '../update/testing/updating.ts';

const app = await startApp();
const {sql} = app;

const ROWS = 1100;
const list = (town, from = 0) => [
  ['ID', 'Name', 'Town'],
  ...Array.from({length: ROWS}, (_, n) => [`A${from + n}`, `Fund ${from + n}`, town]),
];

const ACTIONS = {
  paste: ({editor, sheetId, recordIds, columnId}) =>
    editor.call(setCells, {sheetId, recordIds, columnIds: [columnId('Town')], rows: [['Hull']]}),
  archiving: ({editor, sheetId, recordIds}) => editor.call(archiveRecords, {sheetId, recordIds}),
  duplicating: ({editor, sheetId, recordIds}) => editor.call(duplicateRecords, {sheetId, recordIds}),
  assigning: ({editor, sheetId}) => editor.call(assignRecords, {sheetId, filter: [], userIds: [editor.userId]}),
  splitting: ({editor, sheetId, columnId}) =>
    editor.call(applyCleaning, {
      sheetId,
      cleaning: {kind: 'split', columnId: columnId('Name'), separator: ' ', names: ['Kind', 'Number']},
    }),
  'an update that changes': ({update}) => update(list('Hull')),
  'an update that adds': ({update}) => update(list('Hull', ROWS)),
};

test.each(Object.entries(ACTIONS))(
  'undo and redo of %s write a few hundred records to a transaction, and leave none out',
  async (_, act) => {
    const sheet = await sheetToUpdate(app, list('Leeds'));
    const {editor, sheetId} = sheet;
    const state = async () => ({
      table: await sheet.table(),
      assigned: (await sql`select from records where sheet_id = ${sheetId} and assignee_id is not null`).length,
    });
    const before = await state();
    await act(sheet);
    const after = await state();
    expect(after).not.toEqual(before);

    for (const [verb, wanted] of [
      [undo, before],
      [redo, after],
    ]) {
      expect(await editor.call(verb, {sheetId})).toMatchObject({finished: false});
      await awaitImport(sql, sheetId);
      expect(await state()).toEqual(wanted);
      // A row's xmin is the transaction that wrote it.
      const transactions = await sql`
        select count(distinct record_id)::int as records from changes c join events e on e.id = c.event_id
        where sheet_id = ${sheetId} and verb = ${verb.name} group by c.xmin::text order by 1 desc`;
      expect(transactions.reduce((sum, {records}) => sum + records, 0)).toBe(ROWS);
      expect(transactions[0].records).toBeLessThanOrEqual(300);
    }
  },
  120_000,
);
