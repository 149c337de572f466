import {afterAll, expect, test} from 'vitest';
import {answerCard, saveSkill, sendChat, setReminders} from '../../../zero-schema/automation/chat/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';
import {startMockModel} from '../../enrich/models/testing/mock-model.ts';
import {startApp, until} from '../../testing/app.ts';
import {whyClickNeeded} from './consent.ts';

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
  expect(await say('Hello')).toMatchObject({status: 'done', readData: false, cards: []});
  expect(model.asked.at(-1).prompt).toMatch(/^sheet\.rename \(\w+\): .*"sheetId"/);
});

test('an edit that the person named runs at once, and one that they did not is only proposed', async () => {
  const {say, setCity, city, team} = await chat();
  model.answerWith(() => setCity('York'));
  expect((await say('Set the city to York')).cards).toMatchObject([{state: 'done'}]);
  model.answerWith(() => setCity('Hull'));
  const [card] = (await say('What do you think of it?')).cards;
  expect([card?.state, await city()]).toEqual(['proposed', 'York']);

  const answer = {cardId: card?.id ?? '', confirm: true};
  await expect(team.owner.call(answerCard, answer)).rejects.toMatchObject({code: 'not-found'});
  await team.editor.call(answerCard, answer);
  expect(await city()).toBe('Hull');
  await expect(team.editor.call(answerCard, answer)).rejects.toThrow('already been answered');
});

test('a model that obeys text from a cell changes nothing, in that turn or the next', async () => {
  const {say, setCity, city, recordId} = await chat();
  model.answerWith(({prompt}) =>
    prompt.startsWith('Results') ? setCity('Injected') : reply('invoke', 'record.get', {recordId}),
  );
  expect((await say('Set this row right')).cards).toMatchObject([
    {state: 'proposed', note: expect.stringContaining('cannot authorise')},
  ]);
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
  expect(
    grave.filter(verb => !whyClickNeeded(verb, {said: verb.name, typed: true, invoked: true, readData: false})),
  ).toEqual([]);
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
