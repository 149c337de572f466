import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {patchRow} from '../../core/verbs/rows.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {recordName} from '../../sheets/records/lookups.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import type {StoppingCurve} from '../ranker/stopping-curve.ts';
import {itemWords} from '../triage/items.ts';
import {openItem} from '../triage/open.ts';
import type {BriefEdit} from './brief-edits.ts';
import type {PastDecision} from './decisions.ts';

export const defer = defineVerb({
  name: 'item.defer',
  description: 'Puts a pending item off until the rest of the review queue has been read.',
  role: 'editor',
  effect: 'edit',
  args: v.object({itemId: Id}),
  async run(scope, {itemId}) {
    const {item, finding, record, sheet} = await openItem(scope, itemId);
    if (finding.state !== 'pending') throw new Refusal('conflict', 'This item has already been decided.');
    await patchRow(scope, 'findings', finding, {deferredAt: scope.now});
    scope.journal.summary = `left ${itemWords(item)} for later for ${recordName(sheet, record)}`;
  },
});

export const explainItem = defineVerb({
  name: 'item.explain',
  description: "Says how an item compares with its sheet's accepts and discards. Null until there are some.",
  role: 'viewer',
  effect: 'read',
  args: v.object({itemId: Id}),
  returns: returns<string | null>(),
});

export const queueProgress = defineVerb({
  name: 'queue.progress',
  description:
    'Gives keepers found against items read on a sheet, a hint on when to stop, and the edits to the brief that ' +
    'its discard reasons suggest.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id, bundleKey: PackKey}),
  returns: returns<{curve: StoppingCurve; edits: BriefEdit[]}>(),
});

export const itemDecisions = defineVerb({
  name: 'item.decisions',
  description: 'Lists every decision made on an item, oldest first, with who made it.',
  role: 'viewer',
  effect: 'read',
  args: v.object({itemId: Id}),
  returns: returns<PastDecision[]>(),
});
