import * as v from 'valibot';
import {Id, Name} from '../../core/verbs/args.ts';
import {getRow, journalCreation, patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {zql} from '../../schema.ts';
import {getColumn, openSheet} from '../records/lookups.ts';
import {ExportDefinitionSchema, type ExportPreview, ExportRequestSchema} from './request.ts';

export const saveExport = defineVerb({
  name: 'export_profile.save',
  description:
    "Saves how to export a sheet under a name, replacing the sheet's saved export of that name if there is one.",
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id, name: Name, definition: ExportDefinitionSchema}),
  async run(scope, {sheetId, name, definition}) {
    await openSheet(scope, sheetId);
    for (const columnId of definition.columnIds ?? []) await getColumn(scope, sheetId, columnId);
    scope.journal.summary = `saved the export ${name}`;
    const saved = zql.exportProfiles.where('sheetId', sheetId).where('archivedAt', 'IS', null);
    const existing = await scope.tx.run(saved.where('name', name).one());
    if (existing) {
      await patchRow(scope, 'exportProfiles', existing, {definition});
      return {profileId: existing.id};
    }
    const id = scope.newId();
    await scope.tx.mutate.exportProfiles.insert({id, workspaceId: scope.actor.workspaceId, sheetId, name, definition});
    journalCreation(scope, 'exportProfiles', id);
    return {profileId: id};
  },
});

export const deleteSavedExport = defineVerb({
  name: 'export_profile.delete',
  description: 'Deletes a saved export.',
  role: 'editor',
  effect: 'change',
  args: v.object({profileId: Id}),
  async run(scope, {profileId}) {
    const saved = await getRow(scope, 'exportProfiles', profileId, 'saved export');
    await openSheet(scope, saved.sheetId);
    await patchRow(scope, 'exportProfiles', saved, {archivedAt: scope.now});
    scope.journal.summary = `deleted the saved export ${saved.name}`;
  },
});

export const previewExport = defineVerb({
  name: 'export.preview',
  description:
    'Counts the records that an export would write and the cells that a guarded CSV would mark. With `changedOnly` or ' +
    '`changedCells`, it also gives the first changes, before and after.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id, ...v.omit(ExportRequestSchema, ['format', 'style', 'itemsOf', 'states']).entries}),
  returns: returns<ExportPreview>(),
});
