import {expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {acceptBest, previewBest, startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {addLink} from '../../../zero-schema/review/triage/verbs.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {awaitBatch} from '../../enrich/batches/await-batch.ts';
import {startApp, until} from '../../testing/app.ts';
import {ACCEPTED_AT_ONCE, awaitAccepted} from './accept-best.ts';

const {team, sql, services} = await startApp();

test('accepting by rule is one event, across chunks, that spares a person’s value and is undone whole', async () => {
  const {owner, importRows} = await team();
  const count = ACCEPTED_AT_ONCE + 6;
  const rows = Array.from({length: count}, () => ['Averlock Foundation', 'averlock.example']);
  const {sheetId, recordIds} = await importRows([['Name', 'Website'], ...rows]);
  const aim = {sheetId, bundleKey: 'news-page'};
  const {batchId} = await callVerb(services, {...owner.actor, via: 'cli'}, startBatch, {...aim, stepIds: ['site']});
  expect(await awaitBatch(services, batchId)).toMatchObject({found: count});
  const own = 'https://averlock.example/mine';
  await owner.call(addLink, {recordId: recordIds[0] ?? '', packKey: 'news-page', url: own});
  const values = async () =>
    (
      await sql`
      select cells->>(s.targets->>'news-page') as value from records r join sheets s on s.id = r.sheet_id
      where s.id = ${sheetId} order by position`
    ).flatMap(({value}) => value ?? []);

  const {
    examples: [best],
  } = await owner.call(previewBest, {...aim, least: 0});
  const least = best?.confidence ?? 0;
  expect(await owner.call(previewBest, {...aim, least})).toMatchObject({count: count - 1, below: 0});
  expect(await owner.call(previewBest, {...aim, least: least + 0.5})).toMatchObject({count: 0, below: count - 1});
  expect(await values()).toEqual([own]);

  const {eventId, remaining} = await owner.call(acceptBest, {...aim, least});
  expect(remaining).toBe(5);
  expect(await awaitAccepted(sql, eventId)).toBe(count - 1);
  expect(await values()).toEqual([own, ...Array(count - 1).fill(best?.url)]);
  const rules = await sql`select rule from events where sheet_id = ${sheetId} and rule is not null`;
  expect([...rules]).toEqual([{rule: `the best suggestion with confidence of at least ${least}`}]);

  await owner.call(undo, {sheetId});
  await until(async () => (await values()).length === 1);
  expect(await values()).toEqual([own]);
  expect(await owner.call(previewBest, {...aim, least})).toMatchObject({count: count - 1});
}, 120_000);
