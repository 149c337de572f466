import * as fc from 'fast-check';
import {expect, it} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {cancelBatch, pauseBatch, startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {PULSE_BUNDLE} from '../../../zero-schema/review/entity-pulse/packs.ts';
import {packsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import type {BulkRule} from '../../../zero-schema/review/triage/bulk.ts';
import * as verbs from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {getFilterContext, matchingRows} from '../../sheets/filters/scan-records.ts';
import {startApp} from '../../testing/app.ts';
import {until} from '../../testing/until.ts';
import {MEDIA, OFFICIAL, storiesSample} from '../entity-pulse/testing/pulse.ts';
import {itemsTable} from '../queue/items-table.ts';
import {takeItems} from '../queue/take.ts';

const app = await startApp();
const {sql, db} = app;

const RULES: BulkRule[] = [
  {kind: 'type', contentType: 'news_coverage', as: 'canonical'},
  {kind: 'top', count: 2, order: 'most_recent', as: 'canonical'},
  {kind: 'top', count: 1, order: 'best', as: 'context'},
  {kind: 'below-confidence', threshold: 50},
  {kind: 'below-relevance', threshold: 30},
];

const ACTIONS = {
  accept: 6,
  elsewhere: 2,
  shared: 4,
  context: 2,
  discard: 3,
  reopen: 2,
  bulk: 3,
  later: 2,
  correct: 2,
  pausedBatch: 1,
  unlink: 2,
  undo: 8,
  redo: 4,
  finalize: 1,
  refire: 1,
  connector: 1,
};
const action = fc.record({
  kind: fc.oneof(...Object.entries(ACTIONS).map(([kind, weight]) => ({arbitrary: fc.constant(kind), weight}))),
  pick: fc.nat(4),
});
/** Two people act in each turn, at the same moment when `together`. */
const turns = fc.array(fc.record({first: action, second: action, together: fc.boolean()}), {
  minLength: 14,
  maxLength: 20,
});

it('keeps raw and finalized unchanged, every count equal to its list and canonical equal to the decisions', async () => {
  const done = new Set<string>();
  const property = fc.asyncProperty(turns, async script => {
    const sample = await storiesSample(app);
    const {owner, editor, sheetId, targets} = sample;
    const recordId = sample.idOf('Copper Wren');
    await sample.pulse(recordId, {packKey: MEDIA});

    const websites = [await sample.text(recordId, 'Website'), 'averlock.example'];

    async function act(person: typeof owner, {kind, pick}: {kind: string; pick: number}) {
      const {id: runId, items} = await sample.current(recordId);
      const itemId = items.toSorted((a, b) => a.title.localeCompare(b.title))[pick % items.length]?.id ?? 'none';
      const unlinked = (await sample.links(recordId)).toSpliced(pick % 2, 1).join('\n');
      const calls = {
        accept: () => person.call(verbs.accept, {itemId}),
        elsewhere: () => person.call(verbs.accept, {itemId, packKey: OFFICIAL}),
        shared: () => person.call(verbs.accept, {itemId, url: 'https://eveningplover.example/one-link-for-several'}),
        context: () => person.call(verbs.keepContext, {itemId}),
        discard: () => person.call(verbs.discard, {itemId}),
        reopen: () => person.call(verbs.reopen, {itemId}),
        bulk: () => person.call(verbs.decideInBulk, {runId, rule: RULES[pick]}),
        later: () => person.call(defer, {itemId}),
        correct: () => person.call(setCell, {recordId, columnId: sample.columnId('Website'), text: websites[pick % 2]}),
        pausedBatch: async () => {
          const filter = [{kind: 'records', ids: [recordId]}];
          const {batchId} = await person.call(startBatch, {
            sheetId,
            bundleKey: PULSE_BUNDLE,
            filter,
            cap: 100,
            anyway: true,
          });
          await person.call(pauseBatch, {batchId}).catch(() => {});
          await until(
            async () =>
              (await sql`select from fires where record_id = ${recordId} and status in ('queued', 'firing')`).length ===
              0,
          );
          await person.call(cancelBatch, {batchId}).catch(() => {});
        },
        unlink: () => person.call(setCell, {recordId, columnId: targets[MEDIA], text: unlinked}),
        undo: () => person.call(undo, {sheetId}),
        redo: () => person.call(redo, {sheetId}),
        finalize: () => person.call(verbs.finalize, {runId, anyway: true}),
        refire: () => sample.pulse(recordId, {packKey: MEDIA}),
        connector: () => sample.fire(recordId, 'searxng', MEDIA),
      };
      try {
        await calls[kind]();
        done.add(kind);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }

    const frozen = new Map<string, unknown>();
    async function check() {
      const fixed = await sql`
        select 'item ' || id as key, to_jsonb(i) as value from items i where record_id = ${recordId}
        union all select 'summary ' || s.id, to_jsonb(s) from summaries s join runs r on r.id = s.run_id
          where record_id = ${recordId}
        union all select 'run ' || id, jsonb_build_array(r,
            (select jsonb_agg(to_jsonb(t) order by item_id) from final_decisions t where run_id = r.id))
          from runs r where record_id = ${recordId} and finalized_at is not null`;
      const now = new Map(fixed.map(({key, value}) => [key, value]));
      for (const [key, value] of frozen) expect(now.get(key)).toEqual(value);
      for (const [key, value] of now) frozen.set(key, value);

      const {items} = await sample.current(recordId);
      const counts = {pending: 0, canonical: 0, context: 0, discarded: 0};
      for (const {finding} of items) counts[finding.state]++;
      const state = await db.run(zql.pulseStates.where('recordId', recordId).one());
      expect(state?.packs[MEDIA]?.counts).toMatchObject(counts);

      const context = await db.transaction(tx => getFilterContext({tx, actor: owner.actor}, sheetId));
      const row = {record: await sample.record(recordId), states: state.packs};
      const bundle = bundlesOf(context.packs).find(({key}) => key === PULSE_BUNDLE);
      const left = packsToReview(context, bundle)(row).reduce((sum, {pending, stale}) => sum + pending + stale, 0);
      const take = {sheetId, bundleKey: PULSE_BUNDLE, filter: [], heldIds: [], doneIds: [], count: 60};
      expect((await takeItems(app.services, sample.viewer.actor, take)).items).toHaveLength(Math.min(left, 60));
      const listed = await matchingRows(sql, context, [{kind: 'status', bundleKey: PULSE_BUNDLE, is: 'review'}]);
      expect(listed).toHaveLength(Math.min(left, 1));
      const kept = itemsTable(
        app.services,
        {context, request: {filter: [], states: ['canonical', 'context']}},
        PULSE_BUNDLE,
      );
      expect((await Array.fromAsync(kept.pages)).flat()).toHaveLength(counts.canonical + counts.context);

      for (const packKey of [MEDIA, OFFICIAL]) {
        const held = await sql`
          select distinct value from findings
          where record_id = ${recordId} and column_id = ${targets[packKey]} and state = 'canonical'`;
        expect((await sample.links(recordId, packKey)).sort()).toEqual(held.map(({value}) => value).sort());
      }
    }

    for (const {first, second, together} of script) {
      // Typing a whole cell from a stale reading would put back a link as the person's own.
      if (together && first.kind !== 'unlink' && second.kind !== 'unlink') {
        await Promise.all([act(owner, first), act(editor, second)]);
      } else {
        await act(owner, first);
        await check();
        await act(editor, second);
      }
      await check();
    }
  });
  await fc.assert(property, {seed: 20_261_225, numRuns: 8, endOnFailure: true});
  expect([...done].sort()).toEqual(Object.keys(ACTIONS).sort());
}, 300_000);
