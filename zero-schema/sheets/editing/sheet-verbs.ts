import * as v from 'valibot';
import {Id, Name} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {lockSheet, openSheet} from '../records/lookups.ts';

export const renameSheet = defineVerb({
  name: 'sheet.rename',
  description: 'Renames a sheet.',
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, name: Name}),
  async run(scope, {sheetId, name}) {
    await scope.lock('sheets', [sheetId]);
    const sheet = await openSheet(scope, sheetId);
    await patchRow(scope, 'sheets', sheet, {name});
    scope.journal.summary = `renamed the sheet ${sheet.name} to ${name}`;
  },
});

export const duplicateSheet = defineVerb({
  name: 'sheet.duplicate',
  description: "Copies a sheet's columns and records into a new sheet. Fires, items and history stay behind.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, name: v.optional(Name)}),
  returns: returns<{sheetId: string}>(),
});

export const archiveSheet = defineVerb({
  name: 'sheet.archive',
  description: 'Puts a sheet away. It can still be read and exported, and can be restored.',
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id}),
  async run(scope, {sheetId}) {
    await scope.lock('sheets', [sheetId]);
    const sheet = await openSheet(scope, sheetId);
    await patchRow(scope, 'sheets', sheet, {archivedAt: scope.now});
    scope.journal.summary = `archived the sheet ${sheet.name}`;
  },
});

export const restoreSheet = defineVerb({
  name: 'sheet.restore',
  description: 'Brings back an archived sheet.',
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id}),
  async run(scope, {sheetId}) {
    const sheet = await lockSheet(scope, sheetId);
    if (sheet.archivedAt === null) throw new Refusal('conflict', `${sheet.name} is not archived.`);
    await patchRow(scope, 'sheets', sheet, {archivedAt: null});
    scope.journal.sheetId = sheetId;
    scope.journal.summary = `restored the sheet ${sheet.name}`;
  },
});
