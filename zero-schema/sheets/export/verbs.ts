import * as v from 'valibot';
import {Id, Name} from '../../core/verbs/args.ts';
import {getRow, journalCreation, patchRow} from '../../core/verbs/rows.ts';
import {defineVerb} from '../../core/verbs/verb.ts';
import {zql} from '../../schema.ts';
import {getColumn, openSheet} from '../records/lookups.ts';
import {ExportDefinitionSchema} from './request.ts';

export const saveExportProfile = defineVerb({
  name: 'export_profile.save',
  description: "Saves how to export a sheet under a name, replacing the sheet's profile of that name if there is one.",
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: Id, name: Name, definition: ExportDefinitionSchema}),
  async run(scope, {sheetId, name, definition}) {
    await openSheet(scope, sheetId);
    for (const columnId of definition.columnIds ?? []) await getColumn(scope, sheetId, columnId);
    scope.journal.summary = `saved the export profile ${name}`;
    const profiles = zql.exportProfiles.where('sheetId', sheetId).where('archivedAt', 'IS', null);
    const existing = await scope.tx.run(profiles.where('name', name).one());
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

export const deleteExportProfile = defineVerb({
  name: 'export_profile.delete',
  description: 'Deletes a saved export profile.',
  role: 'editor',
  effect: 'change',
  args: v.object({profileId: Id}),
  async run(scope, {profileId}) {
    const profile = await getRow(scope, 'exportProfiles', profileId, 'export profile');
    await openSheet(scope, profile.sheetId);
    await patchRow(scope, 'exportProfiles', profile, {archivedAt: scope.now});
    scope.journal.summary = `deleted the export profile ${profile.name}`;
  },
});
