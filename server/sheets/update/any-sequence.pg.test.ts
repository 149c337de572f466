import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {mergeRecords} from '../../../zero-schema/sheets/duplicates/verbs.ts';
import {addRecord} from '../../../zero-schema/sheets/editing/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {holds} from '../../../zero-schema/testing/properties.ts';
import {startApp} from '../../testing/app.ts';
import {sheetToUpdate} from './testing/updating.ts';

const app = await startApp();
const HEADERS = ['ID', 'Name', 'Town'];
const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elm'];

const some = fc.nat(NAMES.length - 1);
const step = (kind: string, fields = {}) => fc.record({kind: fc.constant(kind), who: fc.nat(1), ...fields});
const anyStep = fc.oneof(
  step('type', {at: some, clears: fc.boolean()}),
  step('add', {at: some}),
  step('merge', {at: some, other: some}),
  {
    weight: 3,
    arbitrary: step('update', {
      rows: fc.array(fc.record({at: some, zeros: fc.boolean(), town: fc.constantFrom('', 'York', 'Hull')}), {
        minLength: 1,
        maxLength: 5,
      }),
      pairAll: fc.constantFrom(undefined, true, false),
    }),
  },
  {weight: 3, arbitrary: step('undo')},
  {weight: 2, arbitrary: step('redo')},
);

test('no sequence of edits, merges, updates and undos by two people repeats a key or loses a typed value', async () => {
  const done = new Set<string>();
  await holds(
    [fc.array(anyStep, {minLength: 10, maxLength: 24})],
    async steps => {
      const sheet = await sheetToUpdate(app, [HEADERS, ['00', 'Alder', 'Ely'], ['01', 'Birch', '']]);
      const {sheetId} = sheet;
      const [key, name, town] = HEADERS.map(sheet.columnId);
      const read = () => app.sql`select * from records where sheet_id = ${sheetId} order by position, id`;

      for (const [turn, {kind, who, at, other, clears, rows, pairAll}] of steps.entries()) {
        const person = [sheet.editor, sheet.owner][who];
        const before = await read();
        const live = before.filter(record => !record.archived_at);
        const recordId = live[at % live.length]?.id;
        const actions = {
          type: () => person.call(setCell, {recordId, columnId: town, text: clears ? '' : `Typed ${turn}`}),
          add: () => person.call(addRecord, {sheetId, cells: {[name]: NAMES[at]}}),
          merge: () => person.call(mergeRecords, {recordId, aliasIds: [live[other % live.length]?.id]}),
          update() {
            const file = rows.map(row => [`${row.zeros ? '0' : ''}${row.at}`, NAMES[row.at], row.town]);
            return sheet.update([HEADERS, ...file], {keyColumnId: key, pairAll}, person);
          },
          undo: () => person.call(undo, {sheetId}),
          redo: () => person.call(redo, {sheetId}),
        };
        await actions[kind]().then(
          () => done.add(kind),
          error => expect(kind !== 'update' && error instanceof Refusal, String(error)).toBe(true),
        );

        const after = await read();
        const keys = after.flatMap(({archived_at, cells}) => (archived_at ? [] : (cells[key] ?? [])));
        expect(keys).toEqual([...new Set(keys)]);

        // Only its author's own undo, or somebody's typing, may take a typed value out of sight.
        const byId = new Map(after.map(record => [record.id, record]));
        const isReachable = record => record && (!record.archived_at || isReachable(byId.get(record.merged_into)));
        for (const {id, cells, sources} of live)
          for (const [columnId, source] of Object.entries(sources)) {
            if (kind === 'type' && id === recordId && columnId === town) continue;
            const isTakenBack = kind === 'undo' || kind === 'redo';
            if (isTakenBack && source.by === person.userId) continue;
            const holds = record => isReachable(record) && record.cells[columnId] === cells[columnId];
            // Undoing a merge returns a value to the record in which it was typed.
            const returned =
              isTakenBack && after.some(each => holds(each) && each.sources[columnId]?.eventId === source.eventId);
            expect(holds(byId.get(id)) || returned, `${kind} lost ${cells[columnId]}`).toBe(true);
          }
      }
    },
    40,
  );
  expect(done.size).toBe(6);
}, 600_000);
