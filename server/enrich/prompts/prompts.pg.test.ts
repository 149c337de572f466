import {afterAll, expect, test} from 'vitest';
import {undo} from '../../../zero-schema/core/history/verbs.ts';
import {previewFire} from '../../../zero-schema/enrich/fires/verbs.ts';
import * as verbs from '../../../zero-schema/enrich/prompts/verbs.ts';
import {
  acceptResponse,
  acceptResponses,
  editResponse,
  flagResponse,
} from '../../../zero-schema/review/responses/verbs.ts';
import {accept, discard} from '../../../zero-schema/review/triage/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {setCell} from '../../../zero-schema/sheets/records/verbs.ts';
import {startApp, until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {startMockModel} from '../models/testing/mock-model.ts';

const app = await startApp();
const mock = await startMockModel();
afterAll(mock.close);

const PROMPT = {
  name: 'Profile',
  template: 'Describe {{Name}} of {{Town}}.',
  outputs: [{name: 'Mission'}, {name: 'Founded', type: 'number'}],
};
const ANSWER = {Mission: 'Funds libraries.\nAnd parks.', Founded: 1921};

async function setUp(prompt = PROMPT) {
  const team = await app.team();
  await mock.useIn(app.sql, team.workspaceId);
  const sheet = await team.importRows([
    ['Name', 'Town', 'Mission'],
    ['Alder Fund', 'Leeds', ''],
    ['Birch Trust', 'York', 'Written by a person'],
  ]);
  const {sheetId} = sheet;
  const {packKey} = await team.owner.call(verbs.savePrompt, {sheetId, prompt});
  const columns = await app.db.run(zql.columns.where('sheetId', sheetId));
  async function cells(recordId) {
    const record = await sheet.record(recordId);
    return ['Mission', 'Founded'].map(name => record.cells[columns.find(each => each.name === name).id] ?? '');
  }
  async function fire(recordId, answer = ANSWER) {
    mock.answerWith(() => answer);
    const fired = await team.fire(recordId, 'model', packKey);
    return {...fired, responseId: fired.id, itemId: fired.items[0]?.id};
  }
  const [alder, birch] = sheet.recordIds;
  return {team, call: team.owner.call, sheet, sheetId, packKey, columns, cells, fire, alder, birch};
}

const responseOf = id => app.db.run(zql.responses.where('id', id).one());
const stateOf = async id => (await app.db.run(zql.findings.where('id', id).one())).state;

test('saving makes typed columns and immutable versions, and refuses to write over a newer one', async () => {
  const {call, packKey, columns} = await setUp();
  expect(columns.find(({name}) => name === 'Founded').type).toBe('number');
  expect(await call(verbs.savePrompt, {packKey, prompt: PROMPT})).toMatchObject({version: 1});
  const prompt = {...PROMPT, maxTokens: 99};
  expect(await call(verbs.savePrompt, {packKey, prompt, after: 1})).toMatchObject({version: 2});
  await expect(call(verbs.savePrompt, {packKey, prompt: PROMPT, after: 1})).rejects.toThrow('Version 2');
  await expect(call(verbs.savePrompt, {packKey: 'news-page', prompt})).rejects.toThrow('is not a prompt');
  await expect(app.sql`update prompt_versions set number = 9 where pack_key = ${packKey}`).rejects.toThrow('cannot be');
});

test('a fire sends what was previewed, records its cost, and writes no cell', async () => {
  const {call, packKey, fire, cells, alder} = await setUp();
  const {request} = await call(previewFire, {recordId: alder, packKey, stepId: 'model'});
  const {responseId, receipt} = await fire(alder);
  expect(mock.asked.at(-1)).toMatchObject({body: request.body, prompt: 'Describe Alder Fund of Leeds.'});
  const usage = {model: 'mock-small', tokens: {input: 1200, output: 300}, cost: 0.0027};
  expect([receipt.facts, (await responseOf(responseId)).usage]).toEqual([usage, usage]);
  expect(await cells(alder)).toEqual(['', '']);
});

test('an unbound token blocks firing and is named', async () => {
  const {fire, alder} = await setUp({...PROMPT, template: 'Describe {{Name}} in {{County}}.'});
  await expect(fire(alder)).rejects.toThrow('“County”');
});

test('an overloaded model is tried again, and a refusal can be flagged but not accepted', async () => {
  const {call, team, packKey, fire, alder, birch} = await setUp();
  const script = [{trouble: 'overloaded'}, ANSWER];
  mock.answerWith(() => script.shift());
  expect(await team.fire(alder, 'model', packKey)).toMatchObject({status: 'found', attempts: 2});
  const {responseId, cause} = await fire(birch, {trouble: 'refused'});
  await call(flagResponse, {responseId, flag: 'needs-human'});
  expect([cause, (await responseOf(responseId)).flag]).toEqual(['model-refused', 'needs-human']);
  await expect(call(acceptResponse, {responseId})).rejects.toThrow('no answer');
});

test("a template reads the record's accepted items and no others", async () => {
  const team = await app.team();
  await mock.useIn(app.sql, team.workspaceId);
  const {sheetId, recordIds} = await team.sample();
  const prompt = {...PROMPT, template: '{{accepted items}}', outputs: [{name: 'Digest'}]};
  const {packKey} = await team.owner.call(verbs.savePrompt, {sheetId, prompt});
  const [found] = (await team.fire(recordIds[0])).items;
  mock.answerWith(() => 'A digest');
  await team.fire(recordIds[0], 'model', packKey);
  expect(mock.asked.at(-1).prompt).toBe('(none)');
  await team.owner.call(accept, {itemId: found.id});
  const {request} = await team.owner.call(previewFire, {recordId: recordIds[0], packKey, stepId: 'model'});
  await team.fire(recordIds[0], 'model', packKey);
  expect(mock.asked.at(-1)).toMatchObject({body: request.body, prompt: expect.stringContaining(found.url)});
});

test('accepting fills every output with the edits, and undo or "wrong" takes them all back', async () => {
  const {call, sheetId, fire, cells, alder} = await setUp();
  const earlier = await fire(alder, {...ANSWER, Founded: 1800});
  const {responseId, itemId} = await fire(alder);
  await expect(call(editResponse, {responseId, answers: {Founded: 'old'}})).rejects.toThrow('must be a number');
  await call(editResponse, {responseId, answers: {Founded: '1922'}});
  await call(acceptResponse, {responseId});
  expect(await cells(alder)).toEqual([ANSWER.Mission, '1922']);
  expect([await stateOf(itemId), await stateOf(earlier.itemId)]).toEqual(['canonical', 'discarded']);
  expect((await responseOf(responseId)).flag).toBe('good');

  await call(undo, {sheetId});
  expect([...(await cells(alder)), await stateOf(itemId)]).toEqual(['', '', 'pending']);

  await call(acceptResponse, {responseId});
  await call(editResponse, {responseId, answers: {Mission: 'Funds libraries.', Founded: ''}});
  expect(await cells(alder)).toEqual(['Funds libraries.', '']);
  await call(editResponse, {responseId, answers: {Founded: '1921'}});
  await call(flagResponse, {responseId, flag: 'wrong'});
  expect([...(await cells(alder)), await stateOf(itemId)]).toEqual(['', '', 'discarded']);
});

test("accepting never takes a person's value unasked", async () => {
  const {call, columns, fire, cells, birch} = await setUp();
  const {responseId} = await fire(birch);
  await expect(call(acceptResponse, {responseId})).rejects.toMatchObject({code: 'occupied'});
  expect(await cells(birch)).toEqual(['Written by a person', '']);
  expect(await call(acceptResponses, {responseIds: [responseId]})).toEqual({accepted: 1});
  expect(await cells(birch)).toEqual(['Written by a person', '1921']);
  await call(acceptResponse, {responseId, whenFilled: 'replace'});
  expect(await cells(birch)).toEqual([ANSWER.Mission, '1921']);

  await call(setCell, {recordId: birch, columnId: columns.find(({name}) => name === 'Founded').id, text: '1919'});
  await call(flagResponse, {responseId, flag: null});
  expect(await cells(birch)).toEqual(['Written by a person', '1919']);
});

test('correcting one accepted cell by hand leaves the others', async () => {
  const {call, sheet, fire, cells, alder} = await setUp();
  await call(acceptResponse, {responseId: (await fire(alder)).responseId});
  await call(setCell, {recordId: alder, columnId: sheet.columnId('Mission'), text: 'Funds parks.'});
  expect(await cells(alder)).toEqual(['Funds parks.', '1921']);
});

test('the item verbs treat a response as its own verbs do', async () => {
  const {call, fire, cells, alder} = await setUp();
  const {itemId} = await fire(alder);
  await call(accept, {itemId});
  expect(await cells(alder)).toEqual([ANSWER.Mission, '1921']);
  await call(discard, {itemId});
  expect(await cells(alder)).toEqual(['', '']);
});

test('links are unchecked until somebody asks, and then each has its verdict', async () => {
  const page = `<title>Annual report</title><h1>Annual report</h1><p>${'The fund gave grants to libraries. '.repeat(80)}`;
  const site = await startMockSite(({url}, response) =>
    response
      .writeHead(url.pathname === '/report' ? 200 : 404, {'content-type': 'text/html'})
      .end(url.pathname === '/report' ? page : ''),
  );
  const {call, fire, alder} = await setUp();
  const [real, invented] = [`${site.url}/report`, `${site.url}/invented`];
  const {responseId} = await fire(alder, {...ANSWER, Mission: `See ${real} and ${invented}.`});
  expect([(await responseOf(responseId)).links, site.requests]).toEqual([{}, []]);
  await call(verbs.checkLinks, {responseId});
  const links = await until(async () => {
    const {links} = await responseOf(responseId);
    return Object.values(links).every(({state}) => state !== 'checking') && links;
  });
  expect(links).toMatchObject({[real]: {state: 'live'}, [invented]: {state: 'dead'}});
  site.close();
});

test('accepting what is pending passes over a row that has an accepted response, and counts truly', async () => {
  const {call, fire, cells, alder} = await setUp();
  await call(acceptResponse, {responseId: (await fire(alder)).responseId});
  const {responseId} = await fire(alder, {Mission: 'Funds museums.', Founded: 1921});
  expect(await call(acceptResponses, {responseIds: [responseId]})).toEqual({accepted: 0});
  expect(await app.sql`select from findings where record_id = ${alder} and state = 'canonical'`).toHaveLength(1);
  expect(await cells(alder)).toEqual([ANSWER.Mission, '1921']);
});
