import * as v from 'valibot';
import {Id, Name, Text} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {getColumn, lockSheet, openSheet} from '../records/lookups.ts';
import {CHANGE_KINDS, type Comparison, type Pending} from './comparison.ts';

const Offset = v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0)), 0);

export const promote = defineVerb({
  name: 'version.promote',
  description: 'Saves the working sheet as a named version that can never change. Record ids stay the same.',
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, name: Name}),
  returns: returns<{versionId: string; number: number; recordCount: number}>(),
});

export const readPending = defineVerb({
  name: 'version.pending',
  description: 'Counts what is still undecided on a sheet, and so would be left out of a version.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<Pending>(),
});

export const compareVersions = defineVerb({
  name: 'version.compare',
  description:
    'Compares two states of a sheet cell by cell, 100 changes a page. Without `fromVersionId` it starts from the ' +
    'imported values, and without `toVersionId` it ends at the working sheet.',
  role: 'viewer',
  effect: 'read',
  args: v.object({
    sheetId: Id,
    fromVersionId: v.optional(Id),
    toVersionId: v.optional(Id),
    kind: v.optional(v.picklist(CHANGE_KINDS)),
    offset: Offset,
  }),
  returns: returns<Comparison>(),
});

export const readVersion = defineVerb({
  name: 'version.records',
  description: "Reads a version's records, 100 a page. With `search`, only those that have this text in a cell.",
  role: 'viewer',
  effect: 'read',
  args: v.object({versionId: Id, search: v.optional(Text, ''), offset: Offset}),
  returns: returns<{total: number; records: {id: string; cells: Record<string, string>}[]}>(),
});

export const restoreVersion = defineVerb({
  name: 'version.restore',
  description:
    'Makes the working sheet equal to a version, as one action that can be undone. Newer records and columns are ' +
    'archived. A large restore goes on in the background.',
  role: 'editor',
  effect: 'edit',
  args: v.object({versionId: Id}),
  returns: returns<{records: number; finished: boolean}>(),
});

export const readOrigin = defineVerb({
  name: 'sheet.origin',
  description: 'Lists the imports that a sheet came from, oldest first.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{id: string; summary: string; fileName: string | null; by: string | null; at: number}[]>(),
});

export const setIdentity = defineVerb({
  name: 'sheet.set_identity',
  description: "Chooses the columns that hold each record's name and website, which connectors read. Null means none.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, nameColumnId: v.nullable(Id), websiteColumnId: v.nullable(Id)}),
  async run(scope, {sheetId, nameColumnId, websiteColumnId}) {
    await openSheet(scope, sheetId);
    for (const id of [nameColumnId, websiteColumnId]) if (id) await getColumn(scope, sheetId, id);
    if (nameColumnId && nameColumnId === websiteColumnId) {
      throw new Refusal('invalid', 'The name and the website need a column each.');
    }
    await patchRow(scope, 'sheets', await lockSheet(scope, sheetId), {nameColumnId, websiteColumnId});
    scope.journal.summary = 'changed the identity columns';
  },
});
