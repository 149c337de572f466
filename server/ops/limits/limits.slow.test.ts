import {once} from 'node:events';
import {request} from 'node:http';
import {Readable} from 'node:stream';
import {json} from 'node:stream/consumers';
import {unzipSync} from 'fflate';
import {afterAll, afterEach, describe, expect, test} from 'vitest';
import {MAX_COLUMNS, MAX_RECORDS, MAX_UPLOAD_BYTES} from '../../../zero-schema/core/limits.ts';
import {REQUESTS_A_MINUTE} from '../../core/http/limit-requests.ts';
import {workbookOf} from '../../sheets/tables/testing/files.ts';
import {until} from '../../testing/app.ts';
import {startMockSite} from '../../testing/mock-site.ts';
import {gzipBomb, MEGABYTE, zipBomb} from './testing/bombs.ts';
import {CAP_MEGABYTES, startCappedWinnow} from './testing/capped-winnow.ts';

const {origin, headers, post, call, upload, deaths} = await startCappedWinnow();
afterEach(() => expect(deaths()).toEqual([]));

/** More than either process may hold, so a reader that unpacks first and counts later dies. */
const BOMB_MEGABYTES = 2 * CAP_MEGABYTES;

function* endless(text: string) {
  const chunk = Buffer.alloc(64 * 1024, text);
  for (;;) yield chunk;
}

describe('a request', () => {
  async function answerTo(path: string, more: object, body?: Iterable<Buffer>) {
    const sent = request(`${origin}/api${path}`, {method: 'POST', headers: {...headers, ...more}, agent: false});
    const replied = once(sent, 'response');
    if (body) Readable.from(body).pipe(sent);
    else sent.flushHeaders();
    const [reply] = await replied;
    sent.on('error', () => {});
    return json(reply).finally(() => sent.destroy());
  }
  const refusal = (words: string) => ({error: {code: 'limit', message: expect.stringContaining(words)}});

  test.each([
    ['/uploads', '800 MB'],
    ['/verbs/cell.set', '16 MB'],
    ['/sign-in', '16 MB'],
  ])('to %s that says it is too large is refused before any of it is sent', async (path, limit) => {
    expect(await answerTo(path, {'content-length': MAX_UPLOAD_BYTES + 1})).toEqual(refusal(limit));
  });

  test.each([
    ['/uploads', '800 MB'],
    ['/verbs/cell.set', '16 MB'],
  ])('to %s that never ends is refused at %s', async (path, limit) => {
    expect(await answerTo(path, {connection: 'keep-alive'}, endless('a'))).toEqual(refusal(limit));
  });

  test.each(['/verbs/record.list', '/sheets/any/export', '/queue/take'])('to %s nested 200,000 deep', async path => {
    const nested = `{"filter":${'['.repeat(200_000)}${']'.repeat(200_000)}}`;
    expect(await (await post(path, nested)).json()).toEqual(refusal('nested more than 32 deep'));
  });
});

describe('a file', {timeout: 180_000}, async () => {
  const parts = unzipSync(await workbookOf(book => book.addWorksheet('List').addRows([['Name'], ['Acme']])));
  const workbook = (part: string, declared: number) => () => zipBomb(parts, part, BOMB_MEGABYTES, declared);
  const filled = (start: string, text: string) => () =>
    Buffer.concat([Buffer.from(start), Buffer.alloc(60 * MEGABYTE, text)]);
  const [ROWS, COLUMNS] = [MAX_RECORDS, MAX_COLUMNS].map(limit => limit.toLocaleString('en'));

  test.each([
    ['ten million rows', filled('Name,City\n', 'ab,cd\n'), ROWS],
    ['thirty million columns', filled('', 'a,'), COLUMNS],
    ['one row of thirty million cells', filled('Name,City\nAcme,York\n', 'a,'), COLUMNS],
    ['a cell of 60 MB', filled('Name,City\nAcme,', 'a'), '100,000'],
    ['a quotation that is never closed', filled('Name,City\nAcme,"', 'a\n'), /quot|100,000/],
    ['a worksheet that unzips to 3 GB', workbook('xl/worksheets/sheet1.xml', BOMB_MEGABYTES * MEGABYTE), '200 MB'],
    ['such a worksheet, declared small', workbook('xl/worksheets/sheet1.xml', 1000), /200 MB|damaged/],
    ['strings that unzip to 3 GB, declared small', workbook('xl/sharedStrings.xml', 1000), /200 MB|damaged/],
  ])('with %s is refused, and leaves no sheet', async (_, make, words) => {
    const {error} = await call('sheet.import', {uploadId: await upload(make()), name: 'Too much'});
    expect(error.message).toMatch(words);
    expect((await call('sheet.list')).result.rows).toEqual([]);
  });

  test.each([
    [BOMB_MEGABYTES * MEGABYTE, '200 MB'],
    // Only what it declares is unpacked.
    [1000, 'not the export of a source pool'],
  ])('of sources that unzips to 3 GB and declares %i bytes is refused', async (declared, words) => {
    const uploadId = await upload(zipBomb({}, 'notes.md', BOMB_MEGABYTES, declared));
    expect((await call('source.restore', {uploadId})).error.message).toMatch(words);
  });
});

describe('a site', () => {
  const HTML = {'content-type': 'text/html'};
  const sites = [];
  afterAll(() => sites.map(site => site.close()));

  async function fireAt(answer) {
    const site = await startMockSite(({url}, response) =>
      url.pathname === '/robots.txt' ? response.writeHead(404).end() : answer(response, url),
    );
    sites.push(site);
    const uploadId = await upload(`Name,Website\nAcme,${site.url}\n`);
    const {sheetId} = (await call('sheet.import', {uploadId, name: 'One'})).result;
    await until(async () => (await call('sheet.get', {sheetId})).result.status === 'ready');
    const {fireId} = (await call('fire.start', {recordId: `${sheetId}-1`, packKey: 'news-page', stepId: 'site'}))
      .result;
    return until(async () => {
      const {result} = await call('receipt.get', {fireId});
      return result.finishedAt && result;
    });
  }

  function drip(response) {
    const timer = setInterval(() => response.write('.'), 200);
    response.writeHead(200, HTML).on('close', () => clearInterval(timer));
  }

  test.concurrent.for([
    [
      'unpacks to 3 GB',
      'too-large',
      r => r.writeHead(200, {...HTML, 'content-encoding': 'gzip'}).end(gzipBomb(BOMB_MEGABYTES)),
    ],
    ['never ends', 'too-large', r => Readable.from(endless('<p>more')).pipe(r.writeHead(200, HTML))],
    ['drips for ever', 'timeout', drip],
    ['never comes', 'timeout', () => {}],
    ['redirects to itself', 'redirect-loop', (r, url) => r.writeHead(302, {location: url.href}).end()],
    ['redirects ever onward', 'redirect-loop', (r, url) => r.writeHead(302, {location: `${url.pathname}a`}).end()],
  ])('whose reply %s ends the fire as an error', {timeout: 120_000}, async ([, cause, answer], {expect}) => {
    expect(await fireAt(answer)).toMatchObject({status: 'error', cause, reason: expect.stringMatching(/\w+ \w+/)});
  });

  test('whose page is nested 200,000 deep does not hold the worker up', async () => {
    const served = Promise.withResolvers();
    const page = `<title>Acme</title>${'<div>'.repeat(200_000)}<a href="/news">News</a>`;
    const deep = fireAt(response => response.writeHead(200, HTML).end(page, served.resolve));
    await served.promise;
    // Parsed whole, that page would take minutes, and both waits would give up.
    const next = await fireAt(response => response.writeHead(200, HTML).end('<title>Acme</title><p>We fund.</p>'));
    expect(next.status).toBe('not_found');
    expect(await deep).toMatchObject({status: 'error', cause: 'unreadable'});
  });
});

test('a cell that is typed too long is refused', async () => {
  const {error} = await call('cell.set', {recordId: 'any', columnId: 'any', text: 'a'.repeat(10 * MEGABYTE)});
  expect(error.message).toMatch(/100,?000/);
});

test('guessing a password is stopped, also when the guesses come at once', async () => {
  const guess = () => post('/sign-in', JSON.stringify({email: 'who@team.test', password: 'a wrong guess'}));
  const replies = await Promise.all(Array.from({length: 100}, guess));
  expect(replies.filter(({status}) => status !== 429).map(({status}) => status)).toEqual(Array(10).fill(401));
});

test('a script that runs away is told how long to wait', {timeout: 180_000}, async () => {
  const {token} = (await call('token.create', {name: 'Loop', role: 'viewer'})).result;
  const ask = async () => {
    const reply = await fetch(`${origin}/api/v1/nothing`, {headers: {authorization: `Bearer ${token}`}});
    return {...(await reply.json()).error, wait: Number(reply.headers.get('retry-after'))};
  };
  const replies = [];
  while (replies.at(-1)?.code !== 'too-many') replies.push(...(await Promise.all(Array.from({length: 20}, ask))));
  expect(replies.filter(({code}) => code !== 'too-many').length).toBeGreaterThanOrEqual(REQUESTS_A_MINUTE);
  expect(replies.at(-1).message).toContain(`${REQUESTS_A_MINUTE} requests in a minute`);
  expect(replies.at(-1).wait).toBeGreaterThan(0);
});
