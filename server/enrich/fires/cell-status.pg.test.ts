import {readFile} from 'node:fs/promises';
import {expect, test} from 'vitest';
import {discard} from '../../../zero-schema/review/triage/verbs.ts';
import {plant} from '../../review/queue/testing/plant.ts';
import {startApp} from '../../testing/app.ts';

const {team, sql} = await startApp();

test('a state carries its best pending suggestion, and a state from before suggestions gains the same', async () => {
  const {owner, importRows} = await team();
  const [recordId = ''] = (await importRows([['Name'], ['Alder Fund']])).recordIds;
  const links = [90, 70, 50].map(confidence => ({
    title: 'News',
    url: `https://alder.example/${confidence}`,
    confidence,
  }));
  const [first = '', second = '', third = ''] = await plant(sql, recordId, links, 'news-page');
  const best = async () =>
    (await sql`select packs->'news-page'->'best' as best from pulse_states where record_id = ${recordId}`)[0]?.best;
  expect(await best()).toMatchObject({itemId: first});
  await owner.call(discard, {itemId: first});
  const next = {itemId: second, value: 'https://alder.example/70', confidence: 70, website: null};
  expect(await best()).toEqual(next);

  await sql`update pulse_states set packs = packs #- '{news-page,best}' where record_id = ${recordId}`;
  await sql.unsafe(await readFile('migrations/0034-suggestions.sql', 'utf8'));
  expect(await best()).toEqual(next);

  for (const itemId of [second, third]) await owner.call(discard, {itemId});
  expect(await best()).toBeNull();
});
