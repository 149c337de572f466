import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {expect, onTestFinished, test} from 'vitest';
import {readMonthlySpend, retryBatch, setMonthlyCap} from '../../../zero-schema/enrich/batches/verbs.ts';
import {startFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import {until} from '../../testing/app.ts';
import {startBulkApp} from './testing/bulk-app.ts';
import {listOf, searchPack} from './testing/paid-search.ts';

const {scene, rest, sql, services} = await startBulkApp({WINNOW_CONCURRENCY: '2'});

/** A second worker, in a process of its own. */
async function spawnWorker() {
  const env = {...services.settings.env, LOG_LEVEL: 'info', WINNOW_CONCURRENCY: '8'};
  const child = spawn(process.execPath, [`${import.meta.dirname}/../../worker.ts`], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
    // Spares the test the wait until its heartbeat is missed.
    await sql`select graphile_worker.force_unlock_workers(array_agg(id)) from worker_pools where id <> all(${ours}::text[])`;
  };
  onTestFinished(async () => void (child.killed || (await kill())));
  await once(child.stdout, 'data');
  return {kill};
}

const ours = (await sql`select id from worker_pools`).map(({id}) => String(id));

test('two workers keep to a batch’s cap, and a higher one lets the rest go on', async () => {
  await spawnWorker();
  const steps = ['a', 'b'].map(id => ({
    id,
    connector: 'serpapi' as const,
    params: {query: `${id} {{name}}`},
    inChain: true,
  }));
  const {owner, run, search} = await scene(listOf({Hit: 6}), searchPack({walk: 'all', steps}));
  const batch = await run({cap: 9});
  expect(batch).toMatchObject({status: 'done', spent: 9, capped: 3});
  expect(search.requests).toHaveLength(9);

  await owner.call(retryBatch, {batchId: batch.id, cap: 20});
  expect(await rest(batch.id)).toMatchObject({found: 6, spent: 12, capped: 0});
  expect(new Set(search.queries()).size).toBe(12);
});

test('two batches and a rush of clicks share the monthly cap exactly', async () => {
  await spawnWorker();
  const {owner, editor, start, search, recordIds, finished, sheetId} = await scene(listOf({Hit: 24}));
  await expect(editor.call(setMonthlyCap, {credits: 9999})).rejects.toMatchObject({code: 'forbidden'});
  await owner.call(setMonthlyCap, {credits: 5});
  const some = (from: number) => ({filter: [{kind: 'records' as const, ids: recordIds.slice(from, from + 6)}]});
  const batchIds = await Promise.all([start(some(0)), start(some(6))]);
  const clicks = await Promise.allSettled(
    recordIds.slice(12).map(recordId => editor.call(startFire, {recordId, packKey: 'mention'})),
  );
  for (const click of clicks) {
    if (click.status === 'fulfilled') await finished(click.value.fireId);
    else expect(click.reason.message).toContain('monthly cap');
  }
  await Promise.all(batchIds.map(rest));
  expect(search.requests).toHaveLength(5);
  expect(await owner.call(readMonthlySpend, {})).toEqual({cap: 5, spent: 5, left: 0});

  await sql`update ledger set at = at - interval '32 days' where sheet_id = ${sheetId}`;
  expect(await owner.call(readMonthlySpend, {})).toMatchObject({left: 5});
});

test('a click goes ahead while every bulk worker is busy', async () => {
  const {start, search} = await scene(listOf({Hit: 5}));
  search.hold();
  const batchId = await start();
  await until(() => search.requests.length === 2);
  const other = await scene(listOf({Hit: 1}));
  expect(await other.fire(other.idOf('Hit 1'), 'serpapi', 'mention')).toMatchObject({status: 'found'});
  search.release();
  expect(await rest(batchId)).toMatchObject({found: 5});
});

test('paid requests that were out when a worker died are marked, counted and never sent again', async () => {
  const worker = await spawnWorker();
  const {owner, start, search, sheetId} = await scene(listOf({Hit: 8}));
  search.hold();
  const batchId = await start();
  // The worker in this process can have only two out.
  await until(() => search.requests.length >= 3);
  await worker.kill();
  search.release();
  const batch = await rest(batchId);
  const unknown = await sql`select from fires where sheet_id = ${sheetId} and cause = 'unknown-fate'`;
  expect(unknown.length).toBeGreaterThan(0);
  expect(batch).toMatchObject({status: 'done', errors: unknown.length, found: 8 - unknown.length, spent: 8});
  await expect(owner.call(retryBatch, {batchId})).rejects.toThrow('unknown fate');
  expect(
    await rest(await start({again: true, filter: [{kind: 'status', bundleKey: 'mention', is: 'errors'}]})),
  ).toMatchObject({total: 0});
  expect(new Set(search.queries()).size).toBe(search.requests.length);
});
