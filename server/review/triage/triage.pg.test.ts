import {describe, expect, it} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import * as verbs from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {MEDIA, OFFICIAL, storiesSample} from '../entity-pulse/testing/pulse.ts';

const {accept, addLink, decideInBulk, discard, finalize, listRuns, previewBulk, pruneRun, reopen, setNote} = verbs;

const app = await startApp();
const {sql, db} = app;

async function fired() {
  const sample = await storiesSample(app);
  const recordId = sample.idOf('Copper Wren');
  const {id: runId, items} = await sample.pulse(recordId, {packKey: MEDIA});
  const states = async () => (await sample.current(recordId)).items.map(item => item.finding?.state);
  return {...sample, recordId, runId, items, states};
}

const someoneWaits = () =>
  until(
    async () =>
      (await sql`select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`)[0],
  );

describe('the locks', {timeout: 60_000}, () => {
  it('refuses every change to a finalized run, in Postgres itself', async () => {
    const {owner, runId, items, sheetId, recordId, links} = await fired();
    await expect(owner.call(finalize, {runId})).rejects.toThrow('Nothing in this run has been curated');
    await owner.call(accept, {itemId: items[0].id});
    await owner.call(finalize, {runId});

    await expect(owner.call(discard, {itemId: items[0].id})).rejects.toThrow('finalized');
    await owner.call(setNote, {itemId: items[0].id, note: 'Late'});
    expect((await owner.call(verbs.readRun, {runId})).decided.map(({finding}) => finding.note)).not.toContain('Late');
    expect(await owner.call(undo, {sheetId})).toMatchObject({reversed: 0});
    expect(await links(recordId)).toEqual([items[0].url]);
    for (const statement of [
      sql`update final_decisions set state = 'discarded' where run_id = ${runId}`,
      sql`delete from final_decisions where run_id = ${runId}`,
      sql`delete from sightings where run_id = ${runId}`,
      sql`delete from findings where run_id = ${runId}`,
      sql`update runs set finalized_at = null where id = ${runId}`,
      sql`update items set title = '' where run_id = ${runId}`,
      sql`update summaries set text = '' where run_id = ${runId}`,
      sql`insert into items select (jsonb_populate_record(i, '{"id": "late"}')).* from items i where id = ${items[0].id}`,
    ]) {
      await expect(statement).rejects.toMatchObject({code: 'WN001'});
    }
  });

  it('either includes a decision that races a finalize, or refuses it', async () => {
    const {owner, editor, runId, items, states} = await fired();
    const [, decision] = await Promise.allSettled([
      owner.call(finalize, {runId, anyway: true}),
      editor.call(discard, {itemId: items[0].id}),
    ]);
    const expected = decision.status === 'fulfilled' ? 'discarded' : 'pending';
    expect(await sql`select state from final_decisions where finding_id = ${items[0].id}`).toEqual([{state: expected}]);
    expect((await states())[0]).toBe(expected);
  });

  it('makes a finalize wait for a decision under way, and includes it', async () => {
    const {owner, runId, items} = await fired();
    let finalizing: Promise<unknown> | undefined;
    await sql.begin(async deciding => {
      await deciding`update findings set state = 'discarded' where id = ${items[0].id}`;
      finalizing = owner.call(finalize, {runId, anyway: true});
      await someoneWaits();
    });
    await finalizing;
    expect(await sql`select state from final_decisions where finding_id = ${items[0].id}`).toEqual([
      {state: 'discarded'},
    ]);
  });

  it('does not finalize while a connector is firing', async () => {
    const {owner, runId, sheetId, recordId} = await fired();
    await sql`
      update pulse_states set packs = jsonb_set(packs, ${[MEDIA, 'chips', 'gdelt', 'status']}, '"firing"')
      where sheet_id = ${sheetId} and record_id = ${recordId}`;
    await expect(owner.call(finalize, {runId, anyway: true})).rejects.toThrow('still firing');
  });
});

describe('canonical values', {timeout: 60_000}, () => {
  it('undoes one person’s link and leaves the other’s', async () => {
    const {owner, editor, items, sheetId, recordId, links} = await fired();
    await owner.call(accept, {itemId: items[0].id});
    await editor.call(accept, {itemId: items[1].id});
    expect(await owner.call(undo, {sheetId})).toMatchObject({skipped: 0});
    expect(await links(recordId)).toEqual([items[1].url]);
    await owner.call(redo, {sheetId});
    expect(await links(recordId)).toEqual([items[0].url, items[1].url]);
  });

  it('leaves a link that a person had put there themselves', async () => {
    const {owner, items, recordId, links} = await fired();
    const own = `${items[0].url}?utm_source=mail`;
    await owner.call(addLink, {recordId, packKey: MEDIA, url: own});
    await owner.call(accept, {itemId: items[0].id});
    await owner.call(discard, {itemId: items[0].id});
    expect(await links(recordId)).toEqual([own]);
  });

  it('moves a link between categories, and refuses a column that is no list', async () => {
    const {owner, items, recordId, links, columnId} = await fired();
    const itemId = items[0].id;
    await owner.call(accept, {itemId});
    await owner.call(accept, {itemId, packKey: OFFICIAL});
    expect([await links(recordId), await links(recordId, OFFICIAL)]).toEqual([[], [items[0].url]]);
    await expect(owner.call(accept, {itemId, columnId: columnId('City')})).rejects.toThrow('not a list of links');
  });

  it('releases a decision whose link is removed, and undo brings both back', async () => {
    const {owner, items, sheetId, recordId, links, targets, states} = await fired();
    for (const {id} of items.slice(0, 2)) await owner.call(accept, {itemId: id});
    await owner.call(setCell, {recordId, columnId: targets[MEDIA], text: items[1].url});
    expect((await states()).slice(0, 2)).toEqual(['pending', 'canonical']);
    await owner.call(undo, {sheetId});
    expect((await states()).slice(0, 2)).toEqual(['canonical', 'canonical']);
    expect(await links(recordId)).toEqual([items[0].url, items[1].url]);
  });

  it('uses the same layers for a single value', async () => {
    const {owner, sheetId, idOf, fire, record} = await storiesSample(app);
    const recordId = idOf('Averlock');
    const {runId, items} = await fire(recordId);
    const itemId = items[0].id;
    const holds = async () => Object.values((await record(recordId))?.cells ?? {}).includes(items[0].url);
    await owner.call(accept, {itemId});
    await owner.call(reopen, {itemId});
    for (const [verb, expected] of [
      [undo, true],
      [undo, false],
      [redo, true],
      [redo, false],
      [undo, true],
    ] as const) {
      expect(await owner.call(verb, {sheetId})).toMatchObject({skipped: 0});
      expect(await holds()).toBe(expected);
    }
    await owner.call(finalize, {runId});
    await owner.call(undo, {sheetId});
    expect(await holds()).toBe(true);
    await fire(recordId);
    expect(await db.run(zql.findings.where('id', itemId).one())).toMatchObject({state: 'canonical'});
  });
});

describe('runs', {timeout: 60_000}, () => {
  it('decides in bulk as one event, around people’s decisions, and undoes as one', async () => {
    const {owner, editor, runId, items, sheetId, recordId, current, states} = await fired();
    const doubtful = items.filter(item => item.confidence < 40);
    await editor.call(accept, {itemId: doubtful[0].id});
    const before = await states();
    const rule = {kind: 'below-confidence', threshold: 40} as const;
    const shown = (await owner.call(previewBulk, {runId, rule})).items.map(({id}) => id);
    expect(shown).toEqual(doubtful.slice(1).map(({id}) => id));
    expect(await owner.call(decideInBulk, {runId, rule, itemIds: shown})).toEqual({decided: 2});
    const discarded = (await current(recordId)).items.filter(item => item.finding?.state === 'discarded');
    expect(discarded.map(({id}) => id)).toEqual(shown);
    expect(new Set(discarded.map(item => item.finding?.eventId)).size).toBe(1);
    await owner.call(undo, {sheetId});
    expect(await states()).toEqual(before);
  });

  it('adds one connector to the open run, keeps decisions in a new run, and prunes', async () => {
    const {owner, editor, runId, items, recordId, fire, pulse, links, states} = await fired();
    expect((await fire(recordId, 'gdelt', MEDIA)).runId).toBe(runId);
    await owner.call(accept, {itemId: items[0].id});
    await owner.call(discard, {itemId: items[1].id, reason: 'Old'});
    const next = await pulse(recordId, {packKey: MEDIA});
    expect((await states()).filter(state => state !== 'pending').sort()).toEqual(['canonical', 'discarded']);
    expect(await owner.call(listRuns, {recordId, packKey: MEDIA})).toMatchObject([
      {number: 2, isCurrent: true},
      {number: 1, finalizedAt: null, counts: {canonical: 1, discarded: 1, pending: items.length - 2}},
    ]);

    await expect(editor.call(pruneRun, {runId})).rejects.toThrow('Only an owner');
    await expect(owner.call(pruneRun, {runId: next.id})).rejects.toThrow('current run');
    await owner.call(pruneRun, {runId});
    expect(await db.run(zql.fires.where('runId', runId))).toEqual([]);
    expect(await states()).toHaveLength(items.length);
    expect(await sql`select from events where verb = 'run.prune' and args->>'runId' = ${runId}`).toHaveLength(1);
    expect(await links(recordId)).toEqual([items[0].url]);
  });
});
