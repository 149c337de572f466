import {expect, test} from 'vitest';
import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {sampleByRule, takeBackByRule} from '../../../zero-schema/review/spot-check/verbs.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {applyCleaning} from '../../../zero-schema/sheets/cleaning/verbs.ts';
import {callVerb} from '../../core/verbs/dispatch.ts';
import {startApp, until} from '../../testing/app.ts';
import {plant} from '../queue/testing/plant.ts';

const {team, sql, services} = await startApp();

async function acceptedByRule(count: number) {
  const people = await team();
  const {sheetId, recordIds} = await people.importRows([
    ['Name'],
    ...Array.from({length: count}, (_, n) => [`Fund ${n}`]),
  ]);
  for (const recordId of recordIds) {
    const [itemId = ''] = await plant(sql, recordId, [{title: 'News'}], 'news-page');
    await callVerb(services, {...people.owner.actor, rule: 'at least 80'}, accept, {itemId});
  }
  const sources = async () =>
    (
      await sql`select sources->(s.targets->>'news-page') as source from records r join sheets s on s.id = r.sheet_id
        where s.id = ${sheetId} and cells ? (s.targets->>'news-page')`
    ).map(({source}) => source);
  return {...people, sheetId, sources};
}

test('a sample is random, and taking the rest back spares what was checked and is undone whole', async () => {
  const {editor, viewer, sheetId, sources} = await acceptedByRule(55);
  const first = await viewer.call(sampleByRule, {sheetId});
  expect([first.total, new Set(first.itemIds).size]).toEqual([55, 20]);
  expect((await viewer.call(sampleByRule, {sheetId})).itemIds.toSorted()).not.toEqual(first.itemIds.toSorted());

  const [right = '', wrong = ''] = first.itemIds;
  await editor.call(accept, {itemId: right, saw: 'canonical'});
  await editor.call(discard, {itemId: wrong, saw: 'canonical'});
  await expect(editor.call(takeBackByRule, {sheetId, seen: first.seen})).rejects.toThrow('take back 53 values');
  const {seen} = await editor.call(sampleByRule, {sheetId, count: 0});
  expect(await editor.call(takeBackByRule, {sheetId, seen})).toEqual({values: 53});
  await until(async () => (await sources()).length === 1);
  const [kept] = await sources();
  expect([kept.by, kept.rule]).toEqual([editor.userId, undefined]);
  const suggested =
    await sql`select from pulse_states where sheet_id = ${sheetId} and packs->'news-page'->'best' ? 'itemId'`;
  expect(suggested).toHaveLength(53);
  await expect(editor.call(takeBackByRule, {sheetId})).rejects.toThrow('No value here');

  await editor.call(undo, {sheetId});
  await until(async () => (await sources()).length === 54);
  expect((await sources()).filter(({rule}) => rule === 'at least 80')).toHaveLength(53);
}, 120_000);

test('it keeps to the column that is named, and to the caller’s workspace', async () => {
  const {owner, sheetId} = await acceptedByRule(2);
  const [{name, target}] =
    await sql`select name_column_id as name, targets->>'news-page' as target from sheets where id = ${sheetId}`;
  expect(await owner.call(sampleByRule, {sheetId, columnId: target})).toMatchObject({total: 2});
  expect(await owner.call(sampleByRule, {sheetId, columnId: name})).toMatchObject({total: 0, itemIds: []});
  const stranger = (await team()).owner;
  await expect(stranger.call(sampleByRule, {sheetId})).rejects.toMatchObject({code: 'not-found'});
  await expect(stranger.call(takeBackByRule, {sheetId})).rejects.toMatchObject({code: 'not-found'});
});

test.each([
  ['news-page', 1],
  ['media-mentions', 2],
])('a cleaned value of %s keeps its evidence and still awaits its check', async (packKey, count) => {
  const {owner, importRows} = await team();
  const {sheetId, recordIds} = await importRows([['Name'], ['Fen Trust']]);
  const found = [{title: 'One'}, {title: 'Two'}].slice(0, count);
  for (const itemId of await plant(sql, recordIds[0], found, packKey))
    await callVerb(services, {...owner.actor, rule: 'at least 80'}, accept, {itemId});
  const [{columnId}] = await sql`select targets->>${packKey} as "columnId" from sheets where id = ${sheetId}`;
  const cell = async () =>
    (
      await sql`select cells->>${columnId} as text, sources->${columnId}::text as source from records where sheet_id = ${sheetId}`
    )[0];
  const accepted = await cell();
  const cleaned = {...accepted, text: accepted.text.replaceAll('https://', 'https://www.')};
  expect(accepted.source).toMatchObject({rule: 'at least 80', evidence: {url: expect.any(String)}});

  const cleaning = {kind: 'replace' as const, columnIds: [columnId], find: 'https://', replaceWith: 'https://www.'};
  await owner.call(applyCleaning, {sheetId, cleaning});
  expect(await cell()).toEqual(cleaned);
  await owner.call(undo, {sheetId});
  expect(await cell()).toEqual(accepted);
  await owner.call(redo, {sheetId});
  expect(await cell()).toEqual(cleaned);
  expect(await owner.call(takeBackByRule, {sheetId})).toEqual({values: count});
  expect((await cell()).text).toBeNull();
});
