import {afterAll, expect, test} from 'vitest';
import {createToken, revokeToken} from '../../../zero-schema/automation/api/token-verbs.ts';
import {VERBS} from '../../../zero-schema/verbs.ts';
import {listen} from '../../core/http/listen.ts';
import {awaitImport} from '../../sheets/import/await-import.ts';
import {type Person, startApp} from '../../testing/app.ts';

const app = await startApp();
const server = await listen(app.services);
afterAll(() => server.close());

async function client(person: Person, role = person.actor.role) {
  const {token, tokenId} = await person.call(createToken, {name: 'Test', role});
  const send = (path: string, body?: unknown, headers = {}) =>
    fetch(`http://127.0.0.1:${server.port}/api/v1${path}`, {
      headers: {authorization: `Bearer ${token}`, ...headers},
      ...(body !== undefined && {method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body)}),
    });
  const ask = async (...request: Parameters<typeof send>) => (await send(...request)).json();
  return {tokenId, token, send, ask};
}

test('a script uploads, imports, fires, reads the receipt, accepts and exports', async () => {
  const team = await app.team();
  const {ask, send} = await client(team.editor);
  const {uploadId} = await ask('/uploads?name=a.csv', 'Name,Website\nAverlock Foundation,averlock.example\n');
  const {sheetId} = (await ask('/verbs/sheet.import', {uploadId, name: 'From REST'})).result;
  await awaitImport(app.sql, sheetId);
  const [record] = (await ask(`/sheets/${sheetId}/records`)).result.rows;
  const {fireId} = (await ask('/verbs/fire.start', {recordId: record.id, packKey: 'news-page'})).result;
  await team.finished(fireId);

  expect((await ask(`/receipts/${fireId}`)).result.receipt.exchanges[0].request.url).toBe('https://averlock.example/');
  expect((await ask(`/records/${record.id}/fires`)).result.rows).toMatchObject([{id: fireId}]);
  const [run] = (await ask(`/records/${record.id}/runs`)).result.rows;
  const [item] = (await ask(`/runs/${run.id}/items`)).result.rows;
  await ask('/verbs/item.accept', {itemId: item.id});
  expect(await (await send(`/sheets/${sheetId}/export`, {})).text()).toContain(
    'averlock.example,https://averlock.example/news/',
  );
  expect(await app.sql`select via from events where sheet_id = ${sheetId} and verb = 'item.accept'`).toEqual([
    {via: 'rest'},
  ]);
});

test('pages hold every row once, filtered or not', async () => {
  const team = await app.team();
  const sheet = await team.sample();
  await team.sample();
  await team.sample();
  const {ask} = await client(team.viewer);
  async function walk(path: string, query: Record<string, string>) {
    const ids: string[] = [];
    for (let cursor = {}; ; ) {
      const {rows, next} = (await ask(`${path}?${new URLSearchParams({...query, ...cursor})}`)).result;
      ids.push(...rows.map((row: {id: string}) => row.id));
      if (!next) return ids;
      cursor = {cursor: next};
    }
  }
  const records = `/sheets/${sheet.sheetId}/records`;
  expect(await walk(records, {limit: '7'})).toEqual(sheet.recordIds);
  expect(
    await walk(records, {limit: '4', filter: JSON.stringify([{kind: 'filled', columnId: sheet.columnId('Website')}])}),
  ).toHaveLength(29);
  expect(new Set(await walk('/sheets', {limit: '1'})).size).toBe(3);
});

test('an idempotency key makes a repeat harmless, even one sent at the same moment', async () => {
  const team = await app.team();
  const {ask} = await client(team.editor);
  const make = () => ask('/verbs/sheet.create_sample', {}, {'idempotency-key': 'once'});
  const [first, second] = await Promise.all([make(), make()]);
  expect(second).toEqual(first);
  expect((await ask('/sheets')).result.rows).toHaveLength(1);
});

test('a token has at most its maker’s present role, is stored hashed, and ends when revoked', async () => {
  const team = await app.team();
  await expect(team.viewer.call(createToken, {name: 'Up', role: 'editor'})).rejects.toMatchObject({code: 'forbidden'});
  const {send, tokenId, token} = await client(team.editor);
  const stored =
    await app.sql`select (select json_agg(t) from api_tokens t)::text || (select json_agg(e) from events e)::text as text`;
  expect(stored[0]?.text).not.toContain(token);
  await app.sql`update members set role = 'viewer' where id = ${team.editor.userId}`;
  expect((await send('/verbs/sheet.create_sample', {})).status).toBe(403);
  await expect(team.viewer.call(revokeToken, {tokenId})).rejects.toMatchObject({code: 'not-found'});
  await team.owner.call(revokeToken, {tokenId});
  expect((await send('/sheets')).status).toBe(401);
});

test('every error has one shape and names its cause', async () => {
  const {ask} = await client((await app.team()).editor);
  const error = (code: string, words: string) => ({error: {code, message: expect.stringContaining(words)}});
  expect(await ask('/verbs/cell.set', {recordId: 'a', text: ''})).toEqual(error('invalid', '“Column ID” is missing.'));
  expect(await ask('/verbs/cell.set', '{')).toEqual(error('invalid', 'not JSON'));
  expect(await ask('/verbs/cell.set', '['.repeat(200_000) + ']'.repeat(200_000))).toEqual(error('limit', 'nested'));
  expect(await ask('/verbs/no.such', {})).toEqual(error('not-found', 'no.such'));
  expect(await ask('/sheets?limit=many')).toEqual(error('invalid', '“Limit” must be a number.'));
  expect(await ask('/nowhere')).toEqual(error('not-found', 'no route'));
  expect(await ask('/sheets', undefined, {authorization: ''})).toEqual(error('signed-out', 'Bearer'));
});

test('the OpenAPI document has every verb with its arguments', async () => {
  const {paths} = await (await fetch(`http://127.0.0.1:${server.port}/api/v1/openapi.json`)).json();
  expect(VERBS.filter(({name}) => !paths[`/verbs/${name}`])).toEqual([]);
  expect(paths['/verbs/cell.set'].post.requestBody.content['application/json'].schema.required).toEqual([
    'recordId',
    'columnId',
    'text',
  ]);
});
