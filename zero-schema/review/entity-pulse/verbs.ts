import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {findRow, patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {openSheet} from '../../sheets/records/lookups.ts';
import {getBundle} from '../../sheets/targets/lookups.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {BriefText} from './brief.ts';
import type {StoryCategoryState} from './category-state.ts';
import {PULSE_BUNDLE} from './packs.ts';

const BundleKey = v.optional(PackKey, PULSE_BUNDLE);

export const setBrief = defineVerb({
  name: 'brief.set',
  description:
    'Sets the brief that relevance is scored against, for one sheet or, without `sheetId`, for the bundle. Null ' +
    'goes back to the wider brief. Items already found keep their scores.',
  role: 'editor',
  effect: 'change',
  args: v.object({sheetId: v.optional(Id), bundleKey: BundleKey, text: v.nullable(BriefText)}),
  async run(scope, {sheetId, bundleKey, text}) {
    if (sheetId) await openSheet(scope, sheetId);
    const bundle = await getBundle(scope, bundleKey);
    const {workspaceId} = scope.actor;
    const id = `${sheetId ?? workspaceId}:${bundleKey}`;
    const stored = await findRow(scope, 'briefs', id);
    const brief = stored ?? {id, workspaceId, sheetId: sheetId ?? null, bundleKey, text: null};
    if (!stored) await scope.tx.mutate.briefs.upsert(brief);
    await patchRow(scope, 'briefs', brief, {text});
    scope.journal.summary = `changed the brief of ${bundle.name}${sheetId ? '' : ' for every sheet'}`;
  },
});

export const fireBundle = defineVerb({
  name: 'pulse.fire',
  description:
    'Starts a new run of a bundle on one record, or of one category (`packKey`), and fires every connector in its ' +
    'chain that can be fired. Decisions and notes stand, and what was undecided stays pending.',
  role: 'editor',
  effect: 'run',
  args: v.object({
    recordId: Id,
    bundleKey: BundleKey,
    packKey: v.optional(PackKey),
    /** For this run alone. */
    brief: v.optional(BriefText),
    /** It makes no difference: a new run leaves nothing behind. */
    anyway: v.optional(v.boolean(), false),
  }),
  returns: returns<{fireIds: string[]; joined: boolean}>(),
});

export const readCategory = defineVerb({
  name: 'pulse.state',
  description: "Gives a record's runs of one category, each with its raw, curated and finalized output.",
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id, packKey: PackKey}),
  returns: returns<StoryCategoryState>(),
});
