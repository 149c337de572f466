import * as v from 'valibot';
import {Id} from '../../core/verbs/args.ts';
import {Refusal} from '../../core/verbs/refusal.ts';
import {getRow} from '../../core/verbs/rows.ts';
import {absent, touchPack} from '../../core/verbs/scope.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {counted} from '../../core/words.ts';
import {getPackState, predictState} from '../../enrich/fires/predict.ts';
import type {Finding} from '../../schema.ts';
import {getColumn, recordName} from '../../sheets/records/lookups.ts';
import {isLive} from '../../sheets/targets/cell-status.ts';
import {PackKey} from '../../sheets/targets/pack.ts';
import {acceptance, Destination, targetColumn} from './accept.ts';
import {BulkRule, getEntries, outcomeOf, ruleWords, touchedBy} from './bulk.ts';
import {type Decision, decideAll} from './decide.ts';
import {bucketOf, type Entry} from './items.ts';
import {openRun} from './open.ts';

const DONE = {canonical: 'accepted', context: 'kept as context', discarded: 'discarded'};

const idsOf = ({finding}: Entry): string[] => [finding.id, finding.itemId];

export const previewBulk = defineVerb({
  name: 'run.preview_bulk',
  description: 'Lists the pending items that a bulk rule would touch.',
  role: 'viewer',
  effect: 'read',
  args: v.object({runId: Id, rule: BulkRule}),
  async run(scope, {runId, rule}) {
    const run = await getRow(scope, 'runs', runId, 'run');
    const touched = run.closedAt === null ? touchedBy(rule, await getEntries(scope, run)) : [];
    return {
      items: touched.map(({finding, title, url, confidence, relevance}) => ({
        id: finding.itemId,
        title,
        url,
        confidence,
        relevance,
      })),
    };
  },
});

export const decideInBulk = defineVerb({
  name: 'run.bulk',
  description:
    "Decides a run's pending items by one rule, as one event: accepts all of a type or the top N, or discards all " +
    'below a confidence or a relevance. With `itemIds`, from a preview, it touches no others.',
  role: 'editor',
  effect: 'edit',
  args: v.object({runId: Id, rule: BulkRule, itemIds: v.optional(v.array(Id)), ...Destination}),
  async run(scope, {runId, rule, itemIds, ...destination}) {
    const {run, record, sheet, pack} = await openRun(scope, runId);
    const all = await getEntries(scope, run);
    const shown = itemIds && new Set(itemIds);
    if (shown && !shown.isSubsetOf(new Set(all.flatMap(idsOf)))) absent(scope, 'item');
    if (destination.columnId) await getColumn(scope, sheet.id, destination.columnId);
    const state = outcomeOf(rule);
    if (state === 'canonical' && pack.shape === 'single') {
      throw new Refusal('invalid', `${pack.name} holds one value, so its suggestions are accepted one at a time.`);
    }
    const target = state === 'canonical' ? await targetColumn(scope, sheet.id, pack, destination) : undefined;
    const entries = all.filter(entry => !shown || idsOf(entry).some(id => shown.has(id)));
    const reason = `Bulk: ${ruleWords(rule)}`;
    const decisions = touchedBy(rule, entries).map((item): [Finding, Decision] => {
      const other: Decision = state === 'context' ? {state, bucket: bucketOf(item)} : {state, reason};
      return [item.finding, target ? acceptance(item, item.finding, target.id) : other];
    });
    await decideAll(scope, record, decisions);
    scope.journal.summary = `${DONE[state]} ${counted(decisions.length, 'item')} ${ruleWords(rule)} for ${recordName(sheet, record)}`;
    return {decided: decisions.length};
  },
});

export const finalize = defineVerb({
  name: 'run.finalize',
  description:
    'Freezes a copy of the decisions for good, noting who and when. They are locked until the next run. If nothing ' +
    'was curated it needs `anyway`.',
  role: 'editor',
  effect: 'edit',
  destructive: true,
  args: v.object({runId: Id, anyway: v.optional(v.boolean(), false)}),
  async run(scope, {runId, anyway}) {
    const {record, sheet, pack} = await openRun(scope, runId);
    const {chips, counts} = await getPackState(scope, record.id, pack);
    if (Object.values(chips).some(chip => isLive(chip.status))) {
      throw new Refusal('conflict', 'Connectors are still firing on this run. Finalize it once they have answered.');
    }
    if (!anyway && counts.canonical + counts.context + counts.discarded === 0) {
      throw new Refusal('conflict', 'Nothing in this run has been curated. Finalize it anyway if you mean to.');
    }
    const {now, actor} = scope;
    await scope.tx.mutate.runs.update({id: runId, finalizedAt: now, closedAt: now, finalizedBy: actor.userId});
    await predictState(scope, record, pack, state => ({...state, finalized: true}));
    touchPack(scope, record.id, pack.key);
    scope.journal.summary = `finalized ${pack.name} for ${recordName(sheet, record)}`;
  },
});

export const refreshSummary = defineVerb({
  name: 'run.refresh_summary',
  description: 'Summarises a run again from its kept items. The raw summary stays as it is.',
  role: 'editor',
  effect: 'run',
  args: v.object({runId: Id}),
});

export type RunEntry = {
  runId: string;
  number: number;
  createdAt: number;
  finalizedAt: number | null;
  finalizedBy: string | null;
  isCurrent: boolean;
  counts: Record<Finding['state'], number>;
};

export const listRuns = defineVerb({
  name: 'run.history',
  description: "Lists a record's runs of one pack, newest first, with their counts.",
  role: 'viewer',
  effect: 'read',
  args: v.object({recordId: Id, packKey: PackKey}),
  returns: returns<RunEntry[]>(),
});

export const readRun = defineVerb({
  name: 'run.layers',
  description: 'Gives what a run found, and the decisions: frozen if it is finalized, and otherwise as they stand.',
  role: 'viewer',
  effect: 'read',
  args: v.object({runId: Id}),
  returns: returns<{raw: Entry[]; decided: (Entry & {isRemoved: boolean})[]}>(),
});

export const pruneRun = defineVerb({
  name: 'run.prune',
  description: 'Purges an earlier run with its fires and receipts, and what no other run found. Canonical values stay.',
  role: 'owner',
  effect: 'change',
  destructive: true,
  args: v.object({runId: Id}),
  returns: returns<{items: number}>(),
});
