import {setTimeout as sleep} from 'node:timers/promises';
import {expect, onTestFinished, test} from 'vitest';
import {cancelBatch, retryBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {savePrompt} from '../../../zero-schema/enrich/prompts/verbs.ts';
import {until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {runBulkRead} from '../fires/run-fire.ts';
import {inSharedTransaction} from '../fires/shared-transactions.ts';
import {startMockModel} from '../models/testing/mock-model.ts';
import {startBulkApp} from './testing/bulk-app.ts';
import {listOf, searchPack} from './testing/paid-search.ts';

const {scene, rest, sql, services} = await startBulkApp({WINNOW_CONCURRENCY: '4'});

const POST = '<article><h2><a href="/news/otters-return-to-the-river">Otters return to the river</a></h2></article>';

/** A site for each row. Only the first lists a post. */
async function sitesFor(rows: number) {
  const load = {open: 0, most: 0};
  const sites = await Promise.all(
    Array.from({length: rows}, (_, row) =>
      startMockSite(async (_, response) => {
        load.most = Math.max(load.most, ++load.open);
        await sleep(20);
        load.open--;
        response.writeHead(200, {'content-type': 'text/html'}).end(row === 0 ? POST : '<p>Welcome to our trust.</p>');
      }),
    ),
  );
  for (const {close} of sites) onTestFinished(close);
  const {steps} = searchPack();
  const pack = searchPack({
    want: 'articles',
    steps: [{id: 'site', connector: 'site', params: {}, inChain: true}, ...steps],
  });
  const list = [['Name', 'Website'], ...sites.map(({url}, row) => [`Hit ${row + 1}`, url])];
  return {sites, load, ...(await scene(list, pack))};
}

test('sites are read once each and a few at a time, and rows that end together cannot pass the cap', async () => {
  const {sites, load, run, search} = await sitesFor(24);
  const batch = await run({cap: 3});
  expect(batch).toMatchObject({status: 'done', found: 4, nothing: 20, capped: 20, spent: 3});
  expect(search.requests).toHaveLength(3);
  for (const {requests} of sites) expect(requests.map(({url}) => url.pathname)).toEqual(['/robots.txt', '/']);
  expect(load.most).toBeLessThanOrEqual(4);
  expect(await sql`select from fires join receipts using (id) where batch_id = ${batch.id}`).toHaveLength(27);
});

test('a fire whose job comes twice at once is begun once', async () => {
  const {run} = await sitesFor(1);
  const batchId = (await run()).id;
  await sql`update batches set status = 'running' where id = ${batchId}`;
  await sql`delete from receipts where id in (select id from fires where batch_id = ${batchId})`;
  const [{id: fireId}] = await sql`update fires set status = 'queued' where batch_id = ${batchId} returning id`;
  const exchanges = [];
  const http = {...services.http, send: (...sent) => exchanges.push(sent) && services.http.send(...sent)};
  const attempt = {services: {...services, http}, signal: new AbortController().signal, isLast: false};
  await Promise.all([1, 2].map(() => runBulkRead.run({fireId, batchId}, attempt)));
  expect(exchanges).toHaveLength(1);
});

test('when a shared transaction fails, only the one at fault does', async () => {
  await sql`create table halves (whole integer check (whole % 2 = 0))`;
  const store = inSharedTransaction(services, async (work, wholes: readonly number[]) => {
    for (const whole of wholes) await work.sql`insert into halves values (${whole})`;
    return wholes.map(whole => whole / 2);
  });
  const outcomes = await Promise.allSettled([2, 3, 4].map(whole => store('key', whole)));
  expect(outcomes.map(outcome => outcome.value ?? outcome.reason.code)).toEqual([1, '23514', 2]);
  expect((await sql`select whole from halves order by whole`).map(({whole}) => whole)).toEqual([2, 4]);
});

test('a large batch reaches its last row, having listed only its first at the start', async () => {
  const {start, search, recordIds, sheetId} = await scene(listOf({Hit: 1100}));
  search.hold();
  const batchId = await start();
  await until(() => search.requests.length > 0);
  expect(await sql`select from batch_rows where batch_id = ${batchId}`).toHaveLength(500);
  const fired = [...recordIds.slice(0, 8), recordIds[1099]];
  await sql`update records set archived_at = now() where sheet_id = ${sheetId} and id <> all(${fired}::text[])`;
  search.release();
  expect(await rest(batchId)).toMatchObject({status: 'done', total: 1100, found: 9, skipped: 1091});
  expect(search.queries()).toContain('Hit 1100');
});

test('retrying a large cancelled batch repeats its failures and none of the rows it had not reached', async () => {
  const {owner, start, search} = await scene(listOf({Down: 1100}));
  const batchId = await start();
  await rest(batchId);
  await owner.call(cancelBatch, {batchId});
  search.mend();
  expect(await owner.call(retryBatch, {batchId})).toEqual({rows: 8});
  expect(await rest(batchId)).toMatchObject({status: 'cancelled', found: 8, skipped: 1092});
});

test('a batch of a prompt asks once for each row, keeps the responses together, and fills no cell', async () => {
  const model = await startMockModel();
  onTestFinished(model.close);
  const {owner, run, sheetId, workspaceId, recordIds, record} = await scene(listOf({Hit: 10}));
  await model.useIn(sql, workspaceId);
  model.answerWith(() => ({Mission: 'Funds libraries.'}));
  const prompt = {name: 'Profile', template: 'Describe {{Name}}.', outputs: [{name: 'Mission'}]};
  const {packKey} = await owner.call(savePrompt, {sheetId, prompt});
  const before = await record(recordIds[0]);

  const batch = await run({bundleKey: packKey, cap: 9});
  expect(batch).toMatchObject({status: 'done', found: 9, capped: 1, spent: 9});
  expect(model.asked.map(each => each.prompt).sort()).toEqual(
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map(n => `Describe Hit ${n}.`),
  );
  const responses = await sql`
    select record_id, usage->>'model' as model from responses
    where batch_id = ${batch.id} and item_id is not null order by position`;
  expect(responses).toEqual(recordIds.slice(0, 9).map(id => ({record_id: id, model: 'mock-small'})));
  expect(await record(recordIds[0])).toEqual(before);
});
