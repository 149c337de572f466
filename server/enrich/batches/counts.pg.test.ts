import {expect, test} from 'vitest';
import {
  cancelBatch,
  pauseBatch,
  planBatch,
  resumeBatch,
  retryBatch,
} from '../../../zero-schema/enrich/batches/verbs.ts';
import {addRecord} from '../../../zero-schema/sheets/editing/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {getFilterContext, matchingRows} from '../../sheets/filters/scan-records.ts';
import {until} from '../../testing/app.ts';
import {startBulkApp} from './testing/bulk-app.ts';
import {listOf, searchPack} from './testing/paid-search.ts';

const {scene, rest, services, sql} = await startBulkApp();

/** A batch that is stopped while the requests of its first eight rows are out. */
async function stoppedMidway(rows: string[][], stop: typeof pauseBatch, pack = searchPack()) {
  const at = await scene(rows, pack);
  at.search.hold();
  const batchId = await at.start();
  await until(() => at.search.requests.length === 8);
  await at.owner.call(stop, {batchId});
  at.search.release();
  return {...at, batchId, batch: await rest(batchId)};
}

test('a paused batch counts the rows that ended after the pause, as its lists do, and can retry them', async () => {
  const {batch, batchId, owner, search, aim} = await stoppedMidway(listOf({Down: 3, Empty: 1, Hit: 8}), pauseBatch);
  const context = await inTransaction(services, ({tx}) => getFilterContext({tx, actor: owner.actor}, aim.sheetId));
  const listed = async (is: 'found' | 'nothing' | 'errors') =>
    (await matchingRows(sql, context, [{kind: 'outcome', bundleKey: aim.bundleKey, is, batchId}])).length;
  const counts = {found: 4, nothing: 1, errors: 3};
  expect({found: await listed('found'), nothing: await listed('nothing'), errors: await listed('errors')}).toEqual(
    counts,
  );
  expect(batch).toMatchObject({status: 'paused', ...counts});

  search.mend();
  expect(await owner.call(retryBatch, {batchId})).toEqual({rows: 3});
  expect(await rest(batchId)).toMatchObject({status: 'done', found: 11, nothing: 1, errors: 0});
});

test('a row that a pause caught halfway along its chain goes on when the batch resumes', async () => {
  const steps = ['Empty {{domain}}', '{{name}}'].map((query, index) => ({
    id: `step-${index}`,
    connector: 'serpapi' as const,
    params: {query},
    inChain: true,
  }));
  const {batch, batchId, owner, search} = await stoppedMidway(listOf({Hit: 9}), pauseBatch, searchPack({steps}));
  expect(batch).toMatchObject({nothing: 8});
  await owner.call(resumeBatch, {batchId});
  expect(await rest(batchId)).toMatchObject({status: 'done', found: 9, nothing: 0});
  expect(search.requests).toHaveLength(18);
});

test('a cancelled batch is still cancelled after its failures have been retried', async () => {
  const {batchId, owner, search} = await stoppedMidway(listOf({Down: 2, Hit: 10}), cancelBatch);
  search.mend();
  await owner.call(retryBatch, {batchId});
  expect(await rest(batchId)).toMatchObject({status: 'cancelled', found: 8, errors: 0, skipped: 4});
});

test('a batch that names its plan starts only on the rows and at the cost that the plan showed', async () => {
  const {owner, aim, start, search, columnId} = await scene(listOf({Hit: 1}));
  const {seen} = await owner.call(planBatch, aim);
  const {recordId} = await owner.call(addRecord, {sheetId: aim.sheetId});
  await owner.call(setCell, {recordId, columnId: columnId('Name'), text: 'Hit 2'});
  await expect(start({seen})).rejects.toThrow('It would now fire on 2 rows, for at most 2 credits.');
  expect(search.requests).toHaveLength(0);
  const again = await owner.call(planBatch, aim);
  expect(await rest(await start({seen: again.seen}))).toMatchObject({total: 2, cap: 2, spent: 2});
});
