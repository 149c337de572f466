import * as v from 'valibot';
import {CATALOGUE} from '../fires/catalogue.ts';
import {openSheet} from '../sheets/lookups.ts';
import {Id} from '../verbs/args.ts';
import {Refusal} from '../verbs/refusal.ts';
import {defineVerb} from '../verbs/verb.ts';
import {attachPack} from './attach.ts';
import {PackSchema} from './pack.ts';
import {savePack} from './save.ts';

export const storePack = defineVerb({
  name: 'pack.save',
  description: 'Saves a new pack, or changes the one with the same key. With a sheet, gives it the target column.',
  role: 'editor',
  effect: 'change',
  args: v.object({pack: PackSchema, sheetId: v.optional(Id)}),
  async run(scope, {pack, sheetId}) {
    if (sheetId) await openSheet(scope, sheetId);
    const unfit = pack.steps.find(step => !CATALOGUE[step.connector].wants.includes(pack.want));
    if (unfit) throw new Refusal('invalid', `${CATALOGUE[unfit.connector].label} cannot find what this pack wants.`);
    await savePack(scope, pack);
    if (sheetId) await attachPack(scope, sheetId, pack);
    scope.journal.summary = `saved the pack ${pack.name}`;
  },
});
