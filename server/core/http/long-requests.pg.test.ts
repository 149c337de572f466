import {setTimeout as sleep} from 'node:timers/promises';
import {afterAll, expect, test} from 'vitest';
import {PROGRESS_HEADER} from '../../../zero-schema/core/progress.ts';
import {startApp, until} from '../../testing/app.ts';
import {createInvitation} from '../accounts/workspaces.ts';
import type {Feature} from '../feature.ts';
import {download} from './download.ts';
import {listen} from './listen.ts';
import {following} from './progress.ts';

const {services, sql, team} = await startApp();
const endings: string[] = [];

async function* slowPages() {
  try {
    for (;;) yield await sleep(20);
  } finally {
    endings.push('stopped');
  }
}

async function* failingAfter(pieces: number) {
  for (let at = 0; at < pieces; at++) yield 'Alder Trust\r\n';
  throw new Error('The database went away.');
}

const long: Feature = {
  routes(app) {
    app.get('/endless', async c => c.json(await Array.fromAsync(following(10_000)(slowPages()))));
    app.get('/failing/:pieces', c => download('list.csv', 'text/csv', failingAfter(Number(c.req.param('pieces')))));
  },
};
const start = () => listen({...services, features: [...services.features, long]});
const servers = [await start(), await start()];
afterAll(() => Promise.all(servers.map(server => server.close())));
const [origin, other] = servers.map(({port}) => `http://127.0.0.1:${port}`);
const {workspaceId} = await team();

async function join(name: string) {
  const {link} = await createInvitation(sql, services.settings, {workspaceId, role: 'viewer', createdBy: null});
  const body = JSON.stringify({
    token: link.split('#')[1],
    name,
    email: `${name}@team.test`,
    password: 'a long enough password',
  });
  const {headers} = await fetch(`${origin}/api/join`, {method: 'POST', body, headers: {origin}});
  return {
    cookie: headers
      .getSetCookie()
      .map(cookie => cookie.split(';')[0])
      .join('; '),
  };
}
const [asker, colleague] = [await join('asker'), await join('colleague')];

test('any server tells the asker alone how far a request is, and a read stops when they leave', async () => {
  const leaving = new AbortController();
  const reply = fetch(`${origin}/api/endless`, {
    headers: {...asker, [PROGRESS_HEADER]: 'mine'},
    signal: leaving.signal,
  });
  const shareFor = async headers => (await (await fetch(`${other}/api/progress/mine`, {headers})).json()).share;
  const first = await until(async () => (await shareFor(asker)) ?? undefined);
  await expect.poll(() => shareFor(asker), {timeout: 20_000}).toBeGreaterThan(first);
  expect(await shareFor(colleague)).toBeNull();
  leaving.abort();
  await expect(reply).rejects.toThrow('aborted');
  await expect.poll(() => endings, {timeout: 20_000}).toEqual(['stopped']);
});

test.each([0, 1, 2, 3, 500])('a download that fails after %i pieces does not arrive as a file', async pieces => {
  const whole = fetch(`${origin}/api/failing/${pieces}`, {headers: asker}).then(
    async reply => reply.ok && (await reply.text()),
  );
  expect(await whole.catch(() => false)).toBe(false);
});
