import {expect, test} from 'vitest';
import {
  cancelBatch,
  pauseBatch,
  planBatch,
  resumeBatch,
  retryBatch,
  startBatch,
} from '../../../zero-schema/enrich/batches/verbs.ts';
import {storePack} from '../../../zero-schema/enrich/packs/verbs.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import type {Step} from '../../../zero-schema/sheets/targets/pack.ts';
import {until} from '../../testing/app.ts';
import {startBulkApp} from './testing/bulk-app.ts';
import {listOf, searchPack} from './testing/paid-search.ts';

const {scene, rest, sql} = await startBulkApp();

const step = (id: string, query: string, connector: Step['connector'] = 'serpapi'): Step => ({
  id,
  label: id,
  connector,
  params: {query},
  inChain: true,
});

test('the gate opens after one accepted fire, and the plan counts what is skipped', async () => {
  const {owner, aim, fire, idOf} = await scene([...listOf({Hit: 4}), ['', 'nameless.example']]);
  await expect(owner.call(startBatch, aim)).rejects.toMatchObject({code: 'locked'});
  const {items} = await fire(idOf('Hit 1'), 'serpapi', 'mention');
  await fire(idOf('Hit 2'), 'serpapi', 'mention');
  expect((await owner.call(planBatch, aim)).locked).toContain('accept a result first');

  await owner.call(accept, {itemId: items[0]?.id ?? ''});
  const plan = await owner.call(planBatch, aim);
  expect(plan).toMatchObject({locked: null, rows: 2, mostCredits: 2, month: {spent: 2}});
  expect(plan.skips.map(({reason}) => reason)).toEqual(['Already filled', 'Suggestions await review', 'No name']);
  const filter = [{kind: 'records' as const, ids: [idOf('Hit 4')]}];
  const {batchId} = await owner.call(startBatch, {...aim, filter, cap: 5});
  expect(await rest(batchId)).toMatchObject({status: 'done', total: 1, found: 1, spent: 1});
});

test('a row stops at its first find, passes a step with no key, and retries only what failed', async () => {
  const steps = [step('first', '{{name}}'), step('keyless', '{{name}}', 'tavily'), step('second', 'Empty {{domain}}')];
  const {owner, run, search} = await scene(listOf({Hit: 1, Empty: 1, Down: 1}), searchPack({steps}));
  const batch = await run();
  expect(batch).toMatchObject({found: 1, nothing: 1, errors: 1, spent: 4});
  expect(batch.orders[0]?.leftOut).toEqual(['keyless needs a key']);
  expect(search.queries().sort()).toEqual([
    'Down 1',
    'Empty 1',
    'Empty down1.example',
    'Empty empty1.example',
    'Hit 1',
  ]);

  search.mend();
  await owner.call(retryBatch, {batchId: batch.id});
  expect(await rest(batch.id)).toMatchObject({status: 'done', found: 2, nothing: 1, errors: 0});
  expect(search.queries().slice(5)).toEqual(['Down 1']);
});

test('what people accepted moves a step forward, and the plan says why', async () => {
  const steps = [step('broad', '{{name}}'), step('exact', 'exactly {{name}}')];
  const {owner, aim, fire, idOf, run, search} = await scene(listOf({Hit: 2}), searchPack({steps}));
  const order = async () => (await owner.call(planBatch, aim)).orders[0];
  expect((await order())?.steps.map(({id}) => id)).toEqual(['broad', 'exact']);
  await owner.call(discard, {itemId: (await fire(idOf('Hit 1'), 'broad', 'mention')).items[0]?.id ?? ''});
  await owner.call(accept, {itemId: (await fire(idOf('Hit 1'), 'exact', 'mention')).items[0]?.id ?? ''});
  expect((await order())?.why).toContain('exact goes before broad: on this sheet exact was accepted on 1 of 1');
  await run();
  expect(search.queries().slice(2)).toEqual(['exactly Hit 2']);
});

test('a bundle walks every pack, and a list is gathered into a new run each time', async () => {
  const steps = [step('one', 'one {{name}}'), step('two', 'two {{name}}')];
  const list = searchPack({bundle: 'both', shape: 'list', walk: 'all', steps});
  const {owner, run, sheetId} = await scene(listOf({Hit: 1}), list);
  await owner.call(storePack, {pack: searchPack({key: 'other', bundle: 'both', target: 'Other'})});
  await run();
  expect(await run()).toMatchObject({total: 1, found: 1, spent: 2});
  const runs = await sql`
    select r.pack_key, r.number, count(*)::int from runs r join fires f on f.run_id = r.id
    where r.sheet_id = ${sheetId} group by 1, 2 order by 1, 2`.values();
  expect([...runs]).toEqual([
    ['mention', 1, 2],
    ['mention', 2, 2],
    ['other', 1, 1],
  ]);
});

test('a broken template pauses the batch after eight rows, and mending it lets the rest go', async () => {
  const {owner, run, search} = await scene(listOf({Hit: 10}), searchPack({steps: [step('serpapi', '(( {{name}}')]}));
  const batch = await run();
  expect(batch).toMatchObject({status: 'paused', errors: 8, pause: {kind: 'alike'}});
  expect(batch.pause?.reason).toContain('Unbalanced brackets');
  expect(await sql`select from receipts where id = ${batch.pause?.fireId ?? ''}`).toHaveLength(1);
  expect(search.requests).toHaveLength(8);

  await owner.call(storePack, {pack: searchPack()});
  await owner.call(retryBatch, {batchId: batch.id});
  expect(await rest(batch.id)).toMatchObject({status: 'done', found: 10, errors: 0});
});

test('eight empty rows pause it too, and resuming overrules that', async () => {
  const {owner, run} = await scene(listOf({Empty: 9}));
  const batch = await run();
  expect(batch).toMatchObject({status: 'paused', nothing: 8, spent: 8, pause: {kind: 'empty'}});
  await owner.call(resumeBatch, {batchId: batch.id});
  expect(await rest(batch.id)).toMatchObject({status: 'done', nothing: 9});
});

test('pausing and cancelling send nothing more, and leave nothing queued', async () => {
  const {owner, viewer, start, search, sheetId} = await scene(listOf({Hit: 30}));
  const live = () => sql`select from fires where sheet_id = ${sheetId} and status in ('queued', 'firing')`;
  search.hold();
  const batchId = await start();
  await until(() => search.requests.length > 0);
  await expect(viewer.call(pauseBatch, {batchId})).rejects.toMatchObject({code: 'forbidden'});
  await owner.call(pauseBatch, {batchId});
  search.release();
  await rest(batchId);
  const sent = search.requests.length;
  expect(sent).toBeLessThanOrEqual(8);
  expect(await live()).toHaveLength(0);

  await owner.call(resumeBatch, {batchId});
  await until(() => search.requests.length > sent);
  await owner.call(cancelBatch, {batchId});
  const batch = await rest(batchId);
  expect(batch).toMatchObject({status: 'cancelled', found: search.requests.length, spent: search.requests.length});
  expect(batch.found).toBeLessThan(30);
  expect(new Set(search.queries()).size).toBe(batch.found);
  expect(await live()).toHaveLength(0);
  await expect(owner.call(resumeBatch, {batchId})).rejects.toThrow('was cancelled');
});

test('a plan reads the columns that its filter and its templates name', async () => {
  const rows = [
    ['Name', 'Website', 'Town', 'Kind'],
    ['Hit 1', '', 'Leeds', 'Fund'],
    ['Hit 2', '', '', 'Fund'],
    ['Hit 3', '', 'York', 'Club'],
  ];
  const {owner, aim, columnId} = await scene(rows, searchPack({steps: [step('near', '{{Town}}')]}));
  for (const condition of [
    {kind: 'contains', columnId: columnId('Kind'), text: 'fund'},
    {kind: 'search', text: 'fund'},
  ]) {
    const plan = await owner.call(planBatch, {...aim, filter: [condition]});
    expect(plan).toMatchObject({rows: 1, skips: [{reason: '“Town” is empty for this record', rows: 1}]});
  }
});
