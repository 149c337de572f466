import {expect, test} from 'vitest';
import {converseApart} from './off-thread.ts';
import {PageThread} from './page-thread.ts';

const reply = (html: string) => ({
  ok: true as const,
  url: 'https://alder.example/',
  status: 200,
  headers: {},
  body: Buffer.from(html),
});
const TABLE = reply(`<table>${'<tr><td><a href="/a">1</a></td><td>Two words</td></tr>'.repeat(200_000)}</table>`);
const SMALL = reply('<p>Grants for libraries</p>');

test.each([
  ['memory', {memoryMb: 70, ms: 60_000}, 'MB of memory'],
  ['time', {memoryMb: 600, ms: 400}, 'more than 0.4 s'],
])('a page that needs too much %s fails alone', async (_, budget, words) => {
  const thread = new PageThread(budget);
  const [huge, small] = await Promise.allSettled([
    thread.call('judge', () => [{url: TABLE.url, reply: TABLE}]),
    thread.call('judge', () => [{url: SMALL.url, reply: SMALL}]),
  ]);
  expect(huge).toMatchObject({reason: {message: expect.stringContaining(words)}});
  expect(small).toMatchObject({value: {text: 'Grants for libraries'}});
});

test('a conversation goes on in another thread when it meets a heavy page', async () => {
  const input = {
    name: 'Alder',
    website: TABLE.url,
    want: 'text' as const,
    params: {},
    baseUrl: '',
    hasKey: false,
    contact: '',
    now: new Date(),
  };
  const conversation = converseApart({connector: 'site', input});
  expect((await conversation.next()).value).toMatchObject({url: TABLE.url});
  expect((await conversation.next(TABLE)).value).toMatchObject({outcome: 'found'});
});
