import {expect, onTestFinished, test} from 'vitest';
import {acceptBest, previewBest} from '../../../zero-schema/enrich/batches/verbs.ts';
import {configureConnector} from '../../../zero-schema/enrich/connectors/verbs.ts';
import {deleteColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {inTransaction} from '../../core/database/transaction.ts';
import {dispatch} from '../../core/verbs/dispatch.ts';
import {startBulkApp} from '../../enrich/batches/testing/bulk-app.ts';
import {KEY, listOf, searchPack} from '../../enrich/batches/testing/paid-search.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {ACCEPTED_AT_ONCE, awaitAccepted} from './accept-best.ts';

const {scene, sql, services} = await startBulkApp();

test('a rule fills every cell that counts as missing, such as a website that is no address, unless a person typed it', async () => {
  const search = await startMockSite((_, reply) => {
    const result = {link: 'https://averlock.example/', title: 'Averlock Foundation', snippet: 'Averlock Foundation'};
    reply.writeHead(200, {'content-type': 'application/json'}).end(JSON.stringify({organic_results: [result]}));
  });
  onTestFinished(search.close);
  const rows = ['unknown', 'info@averlock.example', '', 'kept.example', ''].map(text => ['Averlock Foundation', text]);
  const {owner, aim, run, recordIds, text, columnId} = await scene(
    [['Name', 'Website'], ...rows],
    searchPack({want: 'website', target: 'Website'}),
  );
  await owner.call(configureConnector, {account: 'serpapi', baseUrl: search.url, key: KEY});
  const typed = 'Hacked, do not use';
  await owner.call(setCell, {recordId: recordIds[4], columnId: columnId('Website'), text: typed});
  expect(await run()).toMatchObject({total: 4, found: 4});
  expect(await owner.call(acceptBest, {...aim, least: 0})).toMatchObject({accepted: 3});
  const found = expect.stringContaining('https://averlock.example');
  expect(await Promise.all(recordIds.map(id => text(id, 'Website')))).toEqual([
    found,
    found,
    found,
    'kept.example',
    typed,
  ]);
});

test('a rule that names its preview accepts nothing once the candidates differ from it', async () => {
  const {owner, aim, fire, idOf} = await scene(listOf({Hit: 2}));
  await fire(idOf('Hit 1'), 'serpapi', 'mention');
  const rule = {...aim, least: 0};
  const {seen} = await owner.call(previewBest, rule);
  await fire(idOf('Hit 2'), 'serpapi', 'mention');
  await expect(owner.call(acceptBest, {...rule, seen})).rejects.toThrow('It would now accept 2 suggestions.');
  const again = await owner.call(previewBest, rule);
  expect(await owner.call(acceptBest, {...rule, seen: again.seen})).toMatchObject({accepted: 2});
});

test('a rule stops, and says so, when its column is deleted before it is done', async () => {
  const {owner, editor, aim, run, sheetId} = await scene(listOf({Hit: ACCEPTED_AT_ONCE + 3}));
  await run();
  const columns = () => sql`select id, archived_at from columns where sheet_id = ${sheetId} and name like 'Mention%'`;
  const [target] = await columns();
  // In one transaction, so that the deletion comes between the first chunk and the second.
  await inTransaction(services, async work => {
    await dispatch(work, owner.actor, {name: acceptBest.name, args: {...aim, least: 0}, eventId: 'rule-then-deletion'});
    await dispatch(work, editor.actor, {name: deleteColumn.name, args: {columnId: target?.id}});
  });
  expect(await awaitAccepted(sql, 'rule-then-deletion')).toBe(ACCEPTED_AT_ONCE);
  expect(await columns()).toHaveLength(1);
  const [notice] = await sql`select text from notices where user_id = ${owner.userId}`;
  expect(notice?.text).toContain('stopped part of the way. The column Mention was deleted');
}, 120_000);
