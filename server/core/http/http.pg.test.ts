import {once} from 'node:events';
import {afterAll, expect, test} from 'vitest';
import {WebSocket} from 'ws';
import {startApp} from '../../testing/app.ts';
import {createAuth} from '../accounts/auth.ts';
import {createInvitation} from '../accounts/workspaces.ts';
import {createApp} from './app.ts';
import {listen} from './listen.ts';

const app = await startApp();
const server = await listen(app.services);
afterAll(() => server.close());
const origin = `http://127.0.0.1:${server.port}`;
const password = 'a long enough password';

const post = (path: string, body: unknown, headers: Record<string, string> = {}) =>
  fetch(`${origin}/api${path}`, {method: 'POST', body: JSON.stringify(body), headers: {origin, ...headers}});
const cookieOf = (reply: Response) =>
  reply.headers
    .getSetCookie()
    .map(cookie => cookie.split(';')[0])
    .join('; ');

async function join(workspaceId: string, role: 'viewer' | 'editor') {
  const {link} = await createInvitation(app.sql, app.services.settings, {workspaceId, role, createdBy: null});
  const email = `${role}.${workspaceId}@team.test`;
  return {cookie: cookieOf(await post('/join', {token: link.split('#')[1], name: role, email, password}))};
}

test('the one-time link makes one owner, also when it is used twice at once', async () => {
  const needsOwner = async () => (await (await fetch(`${origin}/api/health`)).json()).needsOwner;
  const use = (token: string, email: string) => post('/join', {token, name: 'Owner', email, password});
  expect(await needsOwner()).toBe(true);
  expect((await use('a guess', 'guess@team.test')).status).toBe(404);
  const token = app.services.settings.WINNOW_SETUP_TOKEN;
  const replies = await Promise.all([use(token, 'one@team.test'), use(token, 'two@team.test')]);
  expect(replies.map(({status}) => status).sort()).toEqual([200, 409]);
  expect(await needsOwner()).toBe(false);
});

test('a sheet’s first screen is for its workspace alone, and its page has the browser fetch it early', async () => {
  const [team, other] = [await app.team(), await app.team()];
  const {sheetId, recordIds, idOf} = await team.sample();
  await team.fire(idOf('Averlock'));
  const [viewer, outsider] = [await join(team.workspaceId, 'viewer'), await join(other.workspaceId, 'editor')];
  const ask = (query: string, headers = {}) => fetch(`${origin}/api/first-screen?${query}`, {headers});

  const screen = await (await ask(`sheet=${sheetId}`, viewer)).json();
  expect(screen.sheet.id).toBe(sheetId);
  expect(screen.rows.map(({id}) => id)).toEqual(recordIds);
  expect(screen.rows.find(({id}) => id === idOf('Averlock')).states).toHaveProperty('news-page');
  expect(await (await ask(`sheet=${sheetId}`, outsider)).json()).toBeNull();
  expect((await ask(`sheet=${sheetId}`)).status).toBe(401);
  for (const query of ['', 'sheet=%00', `sheet=${'x'.repeat(999)}`])
    expect((await ask(query, viewer)).status).toBe(400);

  const link = async (path: string) => (await fetch(`${origin}${path}`)).headers.get('link');
  expect(await link(`/sheets/${sheetId}/queue?pack=news-page`)).toContain(
    `</api/first-screen?sheet=${sheetId}>; rel=preload`,
  );
  expect(await link('/sheets/a%3E%0D%0Ab')).toContain('</api/first-screen?sheet=a%3E%0D%0Ab>; rel=preload');
});

test('routes check the login, the origin, the role and the workspace', async () => {
  const [team, other] = [await app.team(), await app.team()];
  const sheet = await team.sample();
  const fire = await team.fire(sheet.idOf('Averlock'));
  const [viewer, outsider] = [await join(team.workspaceId, 'viewer'), await join(other.workspaceId, 'editor')];
  const exportPath = `/sheets/${sheet.sheetId}/export`;
  const reply = (headers: Record<string, string>) => fetch(`${origin}/api/receipts/${fire.id}/replies/0`, {headers});

  expect(await (await post(exportPath, {}, viewer)).text()).toContain('Averlock');
  expect((await post(exportPath, {})).status).toBe(401);
  expect((await post(exportPath, {}, {...viewer, origin: 'https://elsewhere.test'})).status).toBe(403);
  expect((await post(exportPath, {}, outsider)).status).toBe(404);
  expect((await post('/uploads', 'Name', viewer)).status).toBe(403);
  expect((await post('/verbs/member.invite', {role: 'owner'}, outsider)).status).toBe(403);
  expect((await reply(viewer)).headers.get('content-type')).toContain('text/plain');
  expect((await reply(outsider)).status).toBe(404);
  expect((await post('/zero/query', [], viewer)).status).toBe(403);
  expect((await post('/zero/mutate', {}, {'x-api-key': app.services.settings.WINNOW_ZERO_KEY})).status).toBe(401);
});

test('the sync socket is refused without a login, and from another site', async () => {
  const member = await join((await app.team()).workspaceId, 'editor');
  async function refusal(headers: Record<string, string>) {
    const [error] = await once(new WebSocket(`ws://127.0.0.1:${server.port}/zero/sync/v1/connect`, {headers}), 'error');
    return error.message;
  }
  expect(await refusal({origin})).toContain('401');
  expect(await refusal({...member, origin: 'https://elsewhere.test'})).toContain('403');
});

test('guessing a password is stopped after ten tries', async () => {
  const statuses = [];
  for (let tries = 0; tries < 11; tries++)
    statuses.push((await post('/sign-in', {email: 'who@team.test', password})).status);
  expect(statuses).toEqual([...Array(10).fill(401), 429]);
});

test('every write by cookie checks the origin, and takes no missing one', async () => {
  const {cookie} = await join((await app.team()).workspaceId, 'editor');
  const {routes} = createApp(app.services, createAuth(app.services));
  // The others take a token or zero-cache's key, which no other site can borrow.
  const writes = routes.filter(
    ({method, path}) => !['GET', 'ALL'].includes(method) && !/^\/api\/(v1|zero)\//.test(path),
  );
  expect(writes.length).toBeGreaterThan(10);
  for (const {method, path} of writes) {
    for (const from of [{}, {origin: 'null'}, {origin: 'http://127.0.0.1:1'}, {origin: `${origin}.elsewhere.test`}]) {
      const reply = await fetch(origin + path.replace(/:\w+/g, 'any'), {
        method,
        body: '{}',
        headers: {cookie, ...from},
      });
      expect((await reply.json()).error?.message, `${path} from ${from.origin}`).toContain('did not come from a page');
    }
  }
  expect((await post('/v1/verbs/sheet.list', {}, {cookie})).status).toBe(401);
});

test('every socket checks the origin', async () => {
  const {cookie} = await join((await app.team()).workspaceId, 'editor');
  const prefixes = app.services.features.flatMap(({socket}) => socket?.prefix ?? []);
  expect(prefixes.length).toBeGreaterThan(1);
  for (const prefix of prefixes) {
    for (const from of [{}, {origin: 'https://elsewhere.test'}]) {
      const socket = new WebSocket(`ws://127.0.0.1:${server.port}${prefix}`, {headers: {cookie, ...from}});
      expect((await once(socket, 'error'))[0].message).toContain('403');
    }
  }
});

test.each(['/zero/query', '/zero/mutate'])('%s takes no key but zero-cache’s', async path => {
  const member = await join((await app.team()).workspaceId, 'editor');
  const key = app.services.settings.WINNOW_ZERO_KEY;
  const statusWith = async (given: string) => (await post(path, [], {...member, 'x-api-key': given})).status;
  for (const wrong of ['', key.slice(0, -1), `${key}0`]) expect(await statusWith(wrong)).toBe(403);
  expect([401, 403]).not.toContain(await statusWith(key));
});

test('pages, errors and other sites’ replies all carry the content security policy', async () => {
  const team = await app.team();
  const fire = await team.fire((await team.sample()).idOf('Averlock'));
  const member = await join(team.workspaceId, 'viewer');
  for (const path of ['/', '/api/nothing', `/api/receipts/${fire.id}/replies/0`, '/api/sample-web/averlock.example/']) {
    const {headers} = await fetch(origin + path, {headers: member});
    const policy = headers.get('content-security-policy');
    expect(policy, path).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
    expect(policy).not.toMatch(/script-src|unsafe-eval/);
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  }
});

test('readiness names the part that is down, while health stays up', async () => {
  const reply = await fetch(`${origin}/api/ready`);
  expect([reply.status, await reply.json()]).toEqual([503, {ok: false, database: true, sync: false, worker: true}]);
  expect((await fetch(`${origin}/api/health`)).status).toBe(200);
});
