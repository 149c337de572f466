import * as v from 'valibot';
import {Id, Text} from '../core/verbs/args.ts';
import {Refusal} from '../core/verbs/refusal.ts';
import {patchRow} from '../core/verbs/rows.ts';
import {defineVerb} from '../core/verbs/verb.ts';
import {getSource, getSources, nameOf, openPool, openSource} from './lookups.ts';
import {NO_SECTION, rankedIn, SORT_NAMES, SORTS, sortKeyIn} from './ranking.ts';
import type {Source} from './source.ts';

/** Halving a gap for ever would exhaust a float, so keys closer than this are dealt out afresh. */
const LEAST_GAP = 1e-6;

export const rankSource = defineVerb({
  name: 'source.rank',
  description: 'Moves a source within a section, to just before another, or last. Rank 1 is the most trusted.',
  role: 'editor',
  effect: 'edit',
  // A neighbour is named, not a number, so that a move keeps its meaning after a colleague's.
  args: v.object({recordId: Id, section: v.optional(v.pipe(Text, v.trim()), NO_SECTION), beforeId: v.nullable(Id)}),
  async run(scope, {recordId, section, beforeId}) {
    const {sheet, source} = await openSource(scope, recordId);
    if (beforeId) await getSource(scope, beforeId);
    const ranked = rankedIn(await getSources(scope, sheet.id), section);
    const where = section ? `in ${section}` : 'among the sources without a section';
    if (!ranked.some(({id}) => id === recordId))
      throw new Refusal('conflict', `${nameOf(source)} has no rank ${where}.`);
    scope.journal.summary = `ranked ${nameOf(source)} ${where}`;
    if (beforeId === recordId) return;
    const others = ranked.filter(({id}) => id !== recordId);
    const at = beforeId ? others.findIndex(({id}) => id === beforeId) : others.length;
    if (at < 0) throw new Refusal('conflict', `The source that it was to go before is no longer ${where}.`);

    const withKey = ({gate}: Source, key: number): Record<string, number> => ({
      ...gate.ranks,
      [section.toLowerCase()]: key,
    });
    const keys = new Map(ranked.map(each => [each.id, sortKeyIn(each, section) ?? Number.NaN]));
    const keyOf = (each: Source | undefined): number | undefined => each && keys.get(each.id);
    const spaced = ranked.every((each, index) => (keyOf(each) ?? 0) - (keyOf(ranked[index - 1]) ?? 0) > LEAST_GAP);
    // Dealing out keys keeps the order, so it is left out of the journal: undo takes back the move alone.
    for (const [index, each] of spaced ? [] : ranked.entries()) {
      keys.set(each.id, index + 1);
      await scope.tx.mutate.sources.update({id: each.id, ranks: withKey(each, index + 1)});
    }
    const above = keyOf(others[at - 1]) ?? 0;
    const below = keyOf(others[at]);
    // Last is well past the end, so that it stays last if a colleague undoes a move away from there.
    const key = below === undefined ? above + ranked.length : (above + below) / 2;
    const before = {...source.gate, ranks: withKey(source, keyOf(source) ?? key)};
    await patchRow(scope, 'sources', before, {ranks: withKey(source, key)});
  },
});

export const sortSources = defineVerb({
  name: 'source.sort',
  description: "Reorders a pool's rows for everyone. Ranks that people have set stay as they are.",
  role: 'editor',
  effect: 'edit',
  args: v.object({sheetId: Id, by: v.optional(v.picklist(SORT_NAMES), 'verdict')}),
  async run(scope, {sheetId, by}) {
    await openPool(scope, sheetId);
    for (const [index, {record}] of (await getSources(scope, sheetId)).sort(SORTS[by]).entries()) {
      if (record.position !== index + 1) await patchRow(scope, 'records', record, {position: index + 1});
    }
    scope.journal.summary = `sorted the sources by ${by}`;
  },
});
