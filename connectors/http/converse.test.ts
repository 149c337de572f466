import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {RAW_REPLY_LIMIT} from '../../zero-schema/enrich/fires/receipt.ts';
import {MAX_REQUESTS, previewConversation, runConversation} from './converse.ts';
import {createMask} from './mask.ts';
import {get, serve, testClient, textOrCause} from './testing/loopback.ts';

function* reading(...requests) {
  const items = [];
  for (const request of requests) items.push({url: request.url, title: textOrCause(yield request)});
  return {outcome: 'found', reason: 'Read.', items};
}

test('the preview is the first request of the receipt, or the conclusion', async () => {
  const site = await serve((_, response) => response.end('a'));
  const client = testClient({contact: 'ops@charity.test'});
  const {exchanges} = await runConversation(reading(get(site.origin)), {client});
  expect(previewConversation(reading(get(site.origin)), client.contact)).toEqual({request: exchanges[0].request});
  expect(exchanges[0]).toMatchObject({status: 200, finalUrl: null, bytes: 1, raw: 'a', rawCut: false});
  expect(previewConversation(reading())).toMatchObject({interpretation: {reason: 'Read.'}});
});

test('a key that is echoed reaches neither connector nor result', async () => {
  const key = 'sk/live+SECRET=';
  const site = await serve((request, response) => {
    response.writeHead(200, {'content-type': `text/plain; echo=${key}`});
    response.end([key, request.url, encodeURIComponent(request.url), key.replace('/', '\\/')].join(' '));
  });
  let given = null;
  function* echo() {
    given = yield get(site.origin, {key: {in: 'query', name: 'k'}});
    throw new Error(`cannot read ${key}`);
  }
  const result = await runConversation(echo(), {client: testClient(), key});
  expect(site.paths()[0]).toContain('SECRET');
  expect(textOrCause(given).match(/\(your key\)/g)).toHaveLength(4);
  expect(JSON.stringify([given.url, given.headers, result, result.bodies.map(String)])).not.toContain('SECRET');
  expect(result.interpretation).toMatchObject({outcome: 'error', cause: 'internal'});
  expect(result.exchanges).toHaveLength(1);
});

test('any key is masked in its usual escapes', async () => {
  const keys = fc
    .string({minLength: 8, unit: fc.constantFrom(...'aZ09-_/+=&"\\.*é %')})
    .filter(key => key === key.trim());
  await fc.assert(
    fc.property(keys, key => {
      const forms = [
        key,
        encodeURIComponent(key),
        JSON.stringify(key).slice(1, -1),
        new URLSearchParams({k: key}).toString().slice(2),
      ];
      for (const form of forms) expect(String(createMask(key).bytes(Buffer.from(`<${form}>`)))).toContain('(your key)');
    }),
    {seed: 7, numRuns: 200},
  );
});

test('a placeholder key leaves longer words alone', () => {
  expect(createMask('test').text('latest key=test')).toBe('latest key=(your key)');
});

test('replies share the raw limit, and hold nothing that Postgres refuses', async () => {
  const bodies = {'/long': '😀'.repeat(30_000), '/longer': 'x'.repeat(90_000), '/short': 'a\0b', '/pdf': '%PDF\0'};
  const site = await serve((request, response) =>
    response
      .writeHead(200, {'content-type': request.url === '/pdf' ? 'application/pdf' : 'text/plain'})
      .end(bodies[request.url]),
  );
  function* withHalfAPair() {
    return {...(yield* reading(...Object.keys(bodies).map(path => get(site.origin + path)))), reason: 'cut \ud83d'};
  }
  const result = await runConversation(withHalfAPair(), {client: testClient()});
  const sizes = result.exchanges.map(({raw}) => Buffer.byteLength(raw));
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(RAW_REPLY_LIMIT);
  expect(Math.min(sizes[0], sizes[1])).toBeGreaterThan(RAW_REPLY_LIMIT * 0.45);
  expect(result.exchanges.map(({rawCut}) => rawCut)).toEqual([true, true, false, false]);
  expect(result.exchanges.slice(2).map(({raw}) => raw)).toEqual(['ab', '(5 bytes of application/pdf, not text)']);
  expect(JSON.stringify([result.exchanges, result.interpretation])).not.toMatch(/\\u0000|\\ud[89a-f]/);
  expect(result.bodies[1]).toHaveLength(90_000);
});

test('reuses keyless reads, but nothing keyed', async () => {
  const site = await serve((_, response) => response.end());
  const [kept, announced] = [new Map(), []];
  const requests = [get(`${site.origin}/`), get(`${site.origin}/keyed`, {key: {in: 'header', name: 'k'}})];
  const {exchanges} = await runConversation(reading(...requests, ...requests), {
    client: testClient(),
    reuse: async ({url}, send) => kept.get(url) ?? kept.set(url, await send()).get(url),
    beforeSend: async request => void announced.push(new URL(request.url).pathname),
  });
  expect(exchanges.map(({reused}) => reused)).toEqual([false, false, true, false]);
  expect(announced).toEqual(site.paths());
});

test('nothing is sent when beforeSend throws', async () => {
  const site = await serve((_, response) => response.end());
  const beforeSend = () => Promise.reject(new Error('over budget'));
  await expect(runConversation(reading(get(site.origin)), {client: testClient(), beforeSend})).rejects.toThrow(
    'over budget',
  );
  expect(site.seen).toEqual([]);
});

test('stops a connector that keeps asking', async () => {
  const site = await serve((_, response) => response.end());
  const {interpretation} = await runConversation(reading(...Array(99).fill(get(site.origin))), {client: testClient()});
  expect([interpretation.cause, site.seen.length]).toEqual(['internal', MAX_REQUESTS]);
});

test('a stopped fire is an error, whatever the connector would have made of it', async () => {
  const stop = new AbortController();
  const site = await serve(() => stop.abort());
  const result = await runConversation(reading(get(site.origin)), {client: testClient(), signal: stop.signal});
  expect(result).toMatchObject({interpretation: {outcome: 'error'}, exchanges: [{status: null}], bodies: [null]});
});
