import * as v from 'valibot';
import {Id, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {counted} from '../../core/words.ts';
import type {Sheet, SheetRecord} from '../../schema.ts';
import {createRecords, makeRoom} from '../records/create-records.ts';
import {getColumn, openSheet, recordName} from '../records/lookups.ts';
import {saveRecords} from '../records/record-batch.ts';
import {checkEditBytes} from './limits.ts';
import {openRecords} from './open-records.ts';

const SomeRecords = v.object({sheetId: Id, recordIds: v.pipe(v.array(Id), v.minLength(1))});

/** Small enough to stay ahead of the next record, however many have been put in between. */
const JUST_AFTER = 1e-9;

const named = (sheet: Sheet, records: readonly SheetRecord[]): string =>
  records.length === 1 && records[0] ? recordName(sheet, records[0]) : counted(records.length, 'record');

async function markArchived(scope: Scope, records: readonly SheetRecord[], archivedAt: number | null): Promise<void> {
  await saveRecords(
    scope,
    records.map(record => ({...record, archivedAt})),
  );
  for (const {id, archivedAt: was} of records) {
    const change = {before: {archivedAt: was}, after: {archivedAt}};
    scope.journal.changes.push({target: 'records', rowId: id, recordId: id, columnId: null, ...change});
  }
}

export const addRecord = defineVerb({
  name: 'record.add',
  description: 'Adds a record, last unless a position is given. `cells` holds its texts by column id.',
  role: 'editor',
  effect: 'edit',
  args: v.object({
    sheetId: Id,
    cells: v.optional(v.record(Id, Text), {}),
    position: v.optional(v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9))),
  }),
  async run(scope, {sheetId, cells, position}) {
    await openSheet(scope, sheetId);
    checkEditBytes(Object.values(cells));
    for (const id of Object.keys(cells)) await getColumn(scope, sheetId, id);
    const positions = position === undefined ? undefined : [position];
    const [record] = await createRecords(scope, sheetId, [cells], {positions, typed: true});
    scope.journal.summary = 'added a record';
    return {recordId: record?.id ?? ''};
  },
});

export const duplicateRecords = defineVerb({
  name: 'record.duplicate',
  description: 'Puts a copy of each record under it. The copies have its cells, but none of its fires or items.',
  role: 'editor',
  effect: 'edit',
  args: SomeRecords,
  async run(scope, {sheetId, recordIds}) {
    const {sheet, records} = await openRecords(scope, sheetId, recordIds);
    const positions = records.map(record => record.position + JUST_AFTER);
    const cells = records.map(record => record.cells);
    checkEditBytes(cells.flatMap(Object.values));
    const copies = await createRecords(scope, sheetId, cells, {positions, typed: true});
    scope.journal.summary = `duplicated ${named(sheet, records)}`;
    return {recordIds: copies.map(copy => copy.id)};
  },
});

export const archiveRecords = defineVerb({
  name: 'record.archive',
  description: 'Takes records out of the sheet. They keep everything, and can be restored.',
  role: 'editor',
  effect: 'edit',
  args: SomeRecords,
  async run(scope, {sheetId, recordIds}) {
    const {sheet, records} = await openRecords(scope, sheetId, recordIds);
    const live = records.filter(record => record.archivedAt === null);
    await markArchived(scope, live, scope.now);
    scope.journal.summary = `archived ${named(sheet, live)}`;
  },
});

export const restoreRecords = defineVerb({
  name: 'record.restore',
  description: 'Puts archived records back where they were.',
  role: 'editor',
  effect: 'edit',
  args: SomeRecords,
  async run(scope, {sheetId, recordIds}) {
    const {sheet, records} = await openRecords(scope, sheetId, recordIds);
    const archived = records.filter(record => record.archivedAt !== null);
    const alias = archived.find(record => record.mergedInto !== null);
    if (alias) throw new Refusal('conflict', `${recordName(sheet, alias)} was merged into another record.`);
    await makeRoom(scope, sheetId, archived.length);
    await markArchived(scope, archived, null);
    scope.journal.summary = `restored ${named(sheet, archived)}`;
  },
});
