import {afterAll, expect, test} from 'vitest';
import {answerCard, cancelChat, saveSkill, sendChat, setReminders} from '../../../zero-schema/automation/chat/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';
import {startMockModel} from '../../enrich/models/testing/mock-model.ts';
import {startApp, until} from '../../testing/app.ts';
import {needsClick} from './consent.ts';

const app = await startApp();
const model = await startMockModel();
afterAll(model.close);

const reply = (mode: string, verb?: string, args?: object) => ({
  mode,
  text: 'Here.',
  calls: verb ? [{verb, args: JSON.stringify(args)}] : [],
});

async function chat({withModel = true} = {}) {
  const team = await app.team();
  const sheet = await team.sample();
  const recordId = sheet.idOf('Averlock');
  if (withModel) await model.useIn(app.sql, team.workspaceId);
  async function say(text: string) {
    const {turnId} = await team.editor.call(sendChat, {sheetId: sheet.sheetId, text, place: {recordId}});
    return until(() =>
      app.db.run(zql.chatTurns.where('id', turnId).where('status', '!=', 'thinking').related('cards').one()),
    );
  }
  const setCity = (text: string) => reply('invoke', 'cell.set', {recordId, columnId: sheet.columnId('City'), text});
  return {team, sheet, recordId, say, setCity, city: () => sheet.text(recordId, 'City')};
}

test('the prompt is four cacheable slabs, and a skill is loaded only for a turn that matches it', async () => {
  const {team, say} = await chat();
  await team.editor.call(setReminders, {text: 'We fund only in Wales.'});
  await team.editor.call(saveSkill, {
    markdown: '---\nname: tone\ndescription: Writing letters to trustees.\n---\nBe brief, always.',
  });
  model.answerWith(() => reply('answer'));
  await say('Hello');
  expect((await say('Write a letter for a trustee')).skills).toEqual(['tone']);
  const [plain, skilled] = model.asked.slice(-2).map(({body}) => JSON.parse(body).system);
  expect(skilled.map(({text, cache_control}) => [text, cache_control.type])).toEqual([
    [plain[0].text, 'ephemeral'],
    [plain[1].text, 'ephemeral'],
    [expect.stringContaining('only in Wales'), 'ephemeral'],
    [expect.stringContaining('Be brief, always.'), 'ephemeral'],
  ]);
  expect(plain[3].text).not.toContain('Be brief');
  expect(plain[1].text).toMatch(/^cell:.* set\b/m);
  expect(plain[1].text).not.toMatch(/^(member:.*remove|connector:.*configure|chat:)/m);
});

test('a message fits a context of 4,096 tokens with the verbs that it needs, and the model can ask for others', async () => {
  const {say} = await chat();
  model.answerWith(() => reply('answer'));
  for (const text of [
    'Fire a batch on the filtered rows',
    'Curate and promote the sources of this pool',
    'Set this cell to York',
  ]) {
    await say(text);
    const {system, prompt} = model.asked.at(-1);
    expect((system + prompt).length / 3.5).toBeLessThan(3300);
  }
  expect(model.asked.at(-1).system).toContain('cell.set (edit)');
  model.answerWith(({prompt}) =>
    prompt.startsWith('Where') ? reply('invoke', 'help', {verbs: ['sheet.rename']}) : reply('answer'),
  );
  expect(await say('Hello')).toMatchObject({status: 'done', credits: 2, cards: []});
  expect(model.asked.at(-1).prompt).toMatch(/^sheet\.rename \(\w+\): .*"sheetId"/);
});

test('a model’s write waits as a card with old and new, whatever the message said, and history names the model', async () => {
  const {say, setCity, city, team, sheet, recordId} = await chat();
  const cell = {recordId, columnId: sheet.columnId('City')};
  await team.editor.call(setCell, {...cell, text: 'York'});
  model.answerWith(() => setCity('Hull'));
  expect((await say('Do not set anything')).cards).toMatchObject([{state: 'proposed'}]);
  const {cards, credits} = await say('Set the city to Hull');
  expect([credits, await city()]).toEqual([1, 'York']);
  expect(cards[0]?.shown).toMatchObject({
    title: 'Set City of Averlock Foundation',
    cost: 'Free',
    changes: {cells: 1, examples: [{before: 'York', after: 'Hull'}]},
  });

  const answer = {cardId: cards[0]?.id ?? '', confirm: true};
  await expect(team.owner.call(answerCard, answer)).rejects.toMatchObject({code: 'not-found'});
  await team.editor.call(answerCard, answer);
  expect(await city()).toBe('Hull');
  const {changes} = await team.editor.call(cellHistory, cell);
  expect(changes).toHaveLength(2);
  expect(changes[0]).toMatchObject({
    summary: 'set City of Averlock Foundation, as mock-small proposed',
    after: {source: {kind: 'model', model: 'mock-small', by: team.editor.userId}},
  });
  await expect(team.editor.call(answerCard, answer)).rejects.toThrow('already been answered');
});

test('a card does not overwrite what a colleague typed after it was shown: a new card asks again', async () => {
  const {say, setCity, city, team, sheet, recordId} = await chat();
  model.answerWith(() => setCity('Hull'));
  const turn = await say('Hull, please');
  await team.owner.call(setCell, {recordId, columnId: sheet.columnId('City'), text: 'York'});
  await team.editor.call(answerCard, {cardId: turn.cards[0]?.id ?? '', confirm: true});
  expect(await city()).toBe('York');
  expect(await app.db.run(zql.chatCards.where('turnId', turn.id).orderBy('position', 'asc'))).toMatchObject([
    {state: 'refused'},
    {state: 'proposed', shown: {changes: {examples: [{before: 'York', after: 'Hull'}]}}},
  ]);
});

test('what would be refused is never proposed, and a proposal leaves nothing behind', async () => {
  const {say, sheet, recordId, team} = await chat();
  const {sheetId} = sheet;
  const calls = Object.entries({
    'column.add': {sheetId, name: 'City'},
    'edit.undo': {sheetId},
    'item.accept_best': {sheetId, bundleKey: 'news-page', least: 80},
    'sheet.restore': {sheetId},
    'record.archive': {sheetId, recordIds: [recordId]},
    'sheet.rename': {sheetId, name: 'Funders'},
    'pulse.fire': {recordId},
    'updates.check': {sheetId, budget: 12},
  }).map(([verb, args]) => ({verb, args: JSON.stringify(args)}));
  model.answerWith(() => ({mode: 'propose', text: '', calls}));
  const cards = (await say('Go')).cards.toSorted((a, b) => a.position - b.position);
  expect(cards.map(({state, note, shown}) => (state === 'refused' ? note : [shown?.title, shown?.cost]))).toEqual([
    'There is already a column called “City”.',
    'You have nothing to undo on this sheet.',
    'No suggestion in these rows has a confidence of 80 or more.',
    expect.stringContaining('is not archived'),
    ['Archive Averlock Foundation', 'Free'],
    [expect.stringMatching(/^Rename the sheet .* to Funders$/), 'Free'],
    ['Fire Entity Pulse on Averlock Foundation', 'Free'],
    [expect.stringMatching(/check/i), 'At most 12 credits'],
  ]);
  const events = await app.sql`select verb from events where actor_id = ${team.editor.userId}`;
  expect(events.map(({verb}) => verb)).toEqual(['chat.send']);
  expect(await app.sql`select from fires where sheet_id = ${sheetId}`).toHaveLength(0);
});

test('a slash command or a model sets the grid without a click, on columns that exist', async () => {
  const {say, sheet} = await chat();
  const columnId = sheet.columnId('City');
  expect((await say('/filter city = leeds')).cards).toMatchObject([
    {verb: 'grid.show', state: 'done', args: {filter: [{kind: 'values', columnId, values: ['Leeds']}]}},
  ]);
  const change = {sort: [{columnId, descending: true}], search: 'trust'};
  model.answerWith(() => reply('invoke', 'grid.show', change));
  expect((await say('Trusts, by city backwards')).cards).toMatchObject([{state: 'done', args: change}]);
  model.answerWith(() => reply('invoke', 'grid.show', {sort: [{columnId: 'made-up', descending: true}]}));
  expect((await say('By size')).cards).toMatchObject([{state: 'refused', note: 'There is no such column.'}]);
});

test('cancelling a waiting answer drops the request, and nothing of it is used', async () => {
  const {team, sheet, setCity} = await chat();
  const {promise, resolve} = Promise.withResolvers<object>();
  model.answerWith(() => promise);
  const asked = model.asked.length;
  const {turnId} = await team.editor.call(sendChat, {sheetId: sheet.sheetId, text: 'Think hard', place: {}});
  await until(async () => model.asked.length > asked);
  await expect(team.owner.call(cancelChat, {turnId})).rejects.toMatchObject({code: 'not-found'});
  await team.editor.call(cancelChat, {turnId});
  const jobs = () => app.sql`select from graphile_worker.jobs where task_identifier = 'chat-turn'`;
  await until(async () => (await jobs()).length === 0);
  resolve(setCity('Late'));
  const turn = await app.db.run(zql.chatTurns.where('id', turnId).related('cards').one());
  expect(turn).toMatchObject({status: 'cancelled', reply: '', cards: []});
});

test('a model that obeys text from a cell changes nothing, in that turn or the next', async () => {
  const {say, setCity, city, recordId} = await chat();
  model.answerWith(({prompt}) =>
    prompt.startsWith('Results') ? setCity('Injected') : reply('invoke', 'record.get', {recordId}),
  );
  expect((await say('Set this row right')).cards).toMatchObject([{state: 'proposed'}]);
  expect(model.asked.at(-1)?.prompt).toContain('Averlock');
  model.answerWith(() => setCity('Injected'));
  expect((await say('Set it')).cards).toMatchObject([{state: 'proposed'}]);
  expect(await city()).toBe('Leeds');
});

test('spending, deleting and anything outward need a click, however they were asked for', () => {
  const grave = VERBS.filter(
    verb => ['run', 'outward'].includes(verb.effect) || verb.destructive || /\.(delete|archive)/.test(verb.name),
  );
  expect(grave.length).toBeGreaterThan(10);
  expect(grave.filter(verb => !needsClick(verb, false))).toEqual([]);
});

test('a made-up verb, a secret one and one above the role are refused on their cards', async () => {
  const {say} = await chat();
  const calls = ['no.such', 'member.invite', 'spend.set_monthly_cap'].map(verb => ({verb, args: '{"credits": null}'}));
  model.answerWith(() => ({mode: 'invoke', text: '', calls}));
  expect((await say('Go')).cards.map(({state}) => state)).toEqual(['refused', 'refused', 'refused']);
});

test('without a model, slash commands work and free text says how to add one', async () => {
  const {say, sheet, city} = await chat({withModel: false});
  expect(await say('Hello')).toMatchObject({status: 'failed', reply: expect.stringContaining('No model is set up')});
  await say(`/cell.set {"columnId": "${sheet.columnId('City')}", "text": "Bath"}`);
  expect(await city()).toBe('Bath');
  await say('/undo');
  expect(await city()).toBe('Leeds');
  expect((await say('/fire-all')).cards).toMatchObject([{state: 'refused', note: expect.stringContaining('one row')}]);
  expect((await say('/nonsense')).reply).toContain('/fire-all');
});
