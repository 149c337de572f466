import * as v from 'valibot';
import {CATALOGUE, canFind} from '../../catalogue.ts';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {builtInPack} from '../../packs.ts';
import {fieldOf} from '../../sheets/fields/fields.ts';
import {getSheet, openSheet} from '../../sheets/records/lookups.ts';
import {getPack} from '../../sheets/targets/lookups.ts';
import {type Pack, PackKey, PackSchema} from '../../sheets/targets/pack.ts';
import type {FirePreview} from '../fires/verbs.ts';
import {attachPack} from './attach.ts';
import {findStoredPack, releaseTargets, savePack} from './save.ts';

/** Binds a sheet to the pack's target so that undo, which restores the old pack, restores the old binding too. */
async function rebind(scope: Scope, sheetId: string, pack: Pack): Promise<void> {
  const before = {targets: (await getSheet(scope, sheetId)).targets};
  await attachPack(scope, sheetId, pack);
  const after = {targets: (await getSheet(scope, sheetId)).targets};
  scope.journal.changes.push({target: 'sheets', rowId: sheetId, recordId: null, columnId: null, before, after});
}

/** Archived, not deleted, so that undo can bring it back and its fires keep their meaning. */
async function archiveStored(scope: Scope, key: string): Promise<void> {
  const stored = await findStoredPack(scope, key);
  if (stored?.archivedAt === null) await patchRow(scope, 'packs', stored, {archivedAt: scope.now});
}

/** The sheet that the person is on: it gets the target column, and undo there takes the change back. */
const OnSheet = v.optional(Id);

export * from './target-verbs.ts';

export const storePack = defineVerb({
  name: 'pack.save',
  description: 'Saves a new pack, or changes the one with the same key. With a sheet, gives it the target column.',
  role: 'editor',
  effect: 'change',
  args: v.object({pack: PackSchema, sheetId: OnSheet}),
  async run(scope, {pack, sheetId}) {
    if (sheetId) await openSheet(scope, sheetId);
    const known = builtInPack(pack.key)?.steps.map(step => step.connector) ?? [];
    const unfit = pack.steps.find(({connector}) => !known.includes(connector) && !canFind(connector, fieldOf(pack)));
    if (unfit) {
      throw new Refusal('invalid', `${CATALOGUE[unfit.connector].label} cannot look for “${fieldOf(pack).name}”.`);
    }
    await savePack(scope, pack);
    if (sheetId) await rebind(scope, sheetId, pack);
    scope.journal.summary = `saved the pack ${pack.name}`;
  },
});

export const resetPack = defineVerb({
  name: 'pack.reset',
  description: 'Takes away the edits to a built-in pack.',
  role: 'editor',
  effect: 'change',
  args: v.object({packKey: PackKey, sheetId: OnSheet}),
  async run(scope, {packKey, sheetId}) {
    if (sheetId) await openSheet(scope, sheetId);
    const edited = await getPack(scope, packKey);
    const original = builtInPack(packKey);
    if (!original) throw new Refusal('invalid', `${edited.name} is not built in, so there is nothing to go back to.`);
    await archiveStored(scope, packKey);
    if (edited.target !== original.target) await releaseTargets(scope, packKey);
    if (sheetId) await rebind(scope, sheetId, original);
    scope.journal.summary = `reset the pack ${original.name}`;
  },
});

export const deletePack = defineVerb({
  name: 'pack.delete',
  description: "Deletes one of the workspace's own packs. Its column and the values in it stay.",
  role: 'editor',
  effect: 'change',
  args: v.object({packKey: PackKey, sheetId: OnSheet}),
  async run(scope, {packKey, sheetId}) {
    if (sheetId) await openSheet(scope, sheetId);
    const {name} = await getPack(scope, packKey);
    if (builtInPack(packKey)) throw new Refusal('invalid', `${name} is built in. It can be reset, but not deleted.`);
    await archiveStored(scope, packKey);
    scope.journal.summary = `deleted the pack ${name}`;
  },
});

export const previewPack = defineVerb({
  name: 'pack.preview',
  description: 'Shows what one step of a pack, saved or not, would send for up to eight records. It sends nothing.',
  role: 'viewer',
  effect: 'read',
  args: v.object({
    recordIds: v.pipe(v.array(Id), v.maxLength(8, 'holds more than eight')),
    pack: PackSchema,
    stepId: PackKey,
  }),
  returns: returns<(FirePreview & {recordId: string; name: string})[]>(),
});
