import {once} from 'node:events';
import {afterAll, expect, test} from 'vitest';
import {WebSocket} from 'ws';
import {createInvitation} from '../accounts/workspaces.ts';
import {startApp} from '../testing/app.ts';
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
