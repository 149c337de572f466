import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {SheetRecord} from '../../schema.ts';
import {getColumns, getRecord, openRecord, openSheet, recordName} from '../records/lookups.ts';
import {writeCells} from '../records/write-cell.ts';
import type {Alias} from './alias.ts';
import type {DuplicateGroup} from './duplicates.ts';
import {mergedCell} from './merge-cells.ts';
import {mergeWords} from './merge-words.ts';

export const listDuplicates = defineVerb({
  name: 'sheet.duplicates',
  description: 'Lists groups of records that may be one organisation, by website and name, surest first.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{groups: DuplicateGroup[]; total: number}>(),
});

export const mergeRecords = defineVerb({
  name: 'record.merge',
  description:
    'Merges records into one, whose holes their values fill. They become its aliases and keep all that they had.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id, aliasIds: v.pipe(v.array(Id), v.minLength(1, 'needs a record'), v.maxLength(200))}),
  async run(scope, {recordId, aliasIds}) {
    await scope.lock('records', [recordId, ...aliasIds]);
    const {record, sheet} = await openRecord(scope, recordId);
    const columns = await getColumns(scope, sheet.id);
    const aliases: SheetRecord[] = [];
    let kept = record;
    for (const aliasId of new Set(aliasIds)) {
      const {record: alias} = await openRecord(scope, aliasId);
      if (alias.id === recordId) throw new Refusal('invalid', 'A record cannot be merged into itself.');
      if (alias.sheetId !== sheet.id) throw new Refusal('invalid', 'Only records of one sheet can be merged.');
      const cells = columns.flatMap(column => {
        const cell = mergedCell(column, kept, alias);
        return cell ? [[column.id, cell] as const] : [];
      });
      kept = await writeCells(scope, kept, cells);
      if (kept.assigneeId === null && alias.assigneeId !== null) {
        await patchRow(scope, 'records', kept, {assigneeId: alias.assigneeId});
        kept = {...kept, assigneeId: alias.assigneeId};
      }
      await patchRow(scope, 'records', alias, {mergedInto: recordId, archivedAt: scope.now});
      aliases.push(alias);
    }
    scope.journal.summary = `merged ${mergeWords(sheet, kept, aliases)}`;
  },
});

export const separateRecord = defineVerb({
  name: 'record.separate',
  description: 'Makes an alias a record of its own again. The record that it was merged into keeps what it gained.',
  role: 'editor',
  effect: 'edit',
  args: v.object({recordId: Id}),
  async run(scope, {recordId}) {
    await scope.lock('records', [recordId]);
    const alias = await getRecord(scope, recordId);
    const sheet = await openSheet(scope, alias.sheetId);
    if (alias.mergedInto === null) throw new Refusal('conflict', 'This record has not been merged into another.');
    await patchRow(scope, 'records', alias, {mergedInto: null, archivedAt: null});
    scope.journal.summary = `made ${recordName(sheet, alias)} a record of its own again`;
  },
});

export const listAliases = defineVerb({
  name: 'record.aliases',
  description: 'Lists the records that were merged into one, with their values, items, comments and history.',
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id}),
  returns: returns<{aliases: Alias[]}>(),
});
