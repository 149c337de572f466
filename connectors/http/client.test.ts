import {Readable} from 'node:stream';
import {text} from 'node:stream/consumers';
import {brotliCompressSync, deflateSync, gzipSync} from 'node:zlib';
import {describe, expect, test} from 'vitest';
import {showRequest} from './show-request.ts';
import {get, serve, testClient, textOrCause} from './testing/loopback.ts';

const KEY = 'sk/live+0123456789';
const PLACES = [
  {in: 'query', name: 'api_key'},
  {in: 'header', name: 'X-Token', prefix: 'Bearer '},
] as const;

describe('limits', () => {
  test.each(Object.entries({gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync}))(
    'reads %s, up to the size limit',
    async (encoding, compress) => {
      const bodies = {
        '/small': compress('fine'),
        '/bomb': compress(Buffer.alloc(2_000_000)),
        '/damaged': 'not compressed at all, whatever it says',
      };
      const site = await serve((request, response) =>
        response.writeHead(404, {'content-encoding': encoding}).end(bodies[request.url]),
      );
      const client = testClient({limits: {maxBytes: 100_000}});
      const replies = await Promise.all(Object.keys(bodies).map(path => client.send(get(site.origin + path))));
      expect(replies.map(textOrCause)).toEqual(['fine', 'too-large', 'unreadable']);
    },
  );

  test('an endless reply is too large', async () => {
    const site = await serve((_, response) =>
      new Readable({
        read() {
          this.push('x'.repeat(9999));
        },
      }).pipe(response),
    );
    expect(textOrCause(await testClient({limits: {maxBytes: 100_000}}).send(get(site.origin)))).toBe('too-large');
  });

  test('silence and a slow drip both run out of time', async () => {
    const site = await serve((request, response) => {
      const timer = setInterval(() => request.url === '/drip' && response.write('.'), 10);
      response.on('close', () => clearInterval(timer));
    });
    for (const path of ['/silent', '/drip']) {
      expect(textOrCause(await testClient().send(get(site.origin + path, {timeoutMs: 150})))).toBe('timeout');
    }
  });

  test('a redirect loop ends', async () => {
    const site = await serve((_, response) => response.writeHead(302, {location: '/again'}).end());
    expect(textOrCause(await testClient({limits: {maxRedirects: 3}}).send(get(site.origin)))).toBe('redirect-loop');
    expect(site.seen).toHaveLength(4);
  });

  test('a caller can stop a request', async () => {
    const stop = new AbortController();
    const site = await serve(() => stop.abort());
    expect((await testClient().send(get(site.origin, {crawl: true}), {signal: stop.signal})).message).toMatch(
      /was stopped/,
    );
  });
});

test('names a closed port, a missing TLS and a reply that is not HTTP', async () => {
  const client = testClient();
  const site = await serve(request => request.socket.end('nonsense\r\n\r\n'));
  expect(textOrCause(await client.send(get(`https://127.0.0.1:${site.port}`)))).toBe('tls');
  expect(textOrCause(await client.send(get(site.origin)))).toBe('unreadable');
  await new Promise(resolve => site.server.close(resolve));
  expect((await client.send(get(site.origin))).message).toMatch(/refused the connection/);
});

test('retries a reset once, but never a keyed request or a POST', async () => {
  const site = await serve(request => request.socket.destroy());
  for (const request of [
    get(`${site.origin}/plain`),
    get(`${site.origin}/keyed`, {key: PLACES[1]}),
    get(`${site.origin}/post`, {method: 'POST'}),
  ]) {
    expect(textOrCause(await testClient().send(request, {key: KEY}))).toBe('connection');
  }
  expect(site.paths()).toEqual(['/plain', '/plain', '/keyed', '/post']);
});

test.each([
  [303, 'GET '],
  [307, 'POST data'],
])('follows a %i, with an unescaped address and an empty gzip body', async (status, expected) => {
  const site = await serve(async (request, response) => {
    if (request.url !== '/') return response.end(`${request.method} ${await text(request)}`);
    response.writeHead(status, {location: Buffer.from('/über').toString('latin1'), 'content-encoding': 'gzip'}).end();
  });
  const reply = await testClient().send(get(site.origin, {method: 'POST', body: 'data'}));
  expect([textOrCause(reply), reply.url]).toEqual([expected, `${site.origin}/%C3%BCber`]);
});

describe.each(PLACES)('a key in the $in', place => {
  test('is sent exactly as shown', async () => {
    const site = await serve((_, response) => response.end());
    const request = get(`${site.origin}/s?q=a b#part`, {key: place, headers: {Accept: 'application/json'}});
    const contact = 'ops@charity.test\r\nX-Other: 1';
    await testClient({contact}).send(request, {key: KEY});
    const {host, connection, ...headers} = site.seen[0].headers;
    const shown = showRequest(request, contact);
    expect(JSON.stringify(shown)).toContain('(your key)');
    expect(`http://${host}${site.seen[0].url}`).toBe(shown.url.replace('(your key)', encodeURIComponent(KEY)));
    expect(headers).toEqual(JSON.parse(JSON.stringify(shown.headers).replace('(your key)', KEY)));
    expect(headers['user-agent']).toMatch(/^Winnow\/.*ops@charity\.test/);
  });

  test('follows a redirect within its origin and no further', async () => {
    const other = await serve((_, response) => response.end());
    const site = await serve((request, response) => {
      const location = request.url.startsWith('/second')
        ? `${other.origin}${request.url}&from=${encodeURIComponent(request.url)}`
        : '/second?a=1';
      response.writeHead(307, {location}).end();
    });
    const reply = await testClient().send(get(site.origin, {key: place}), {key: KEY});
    const holdsKey = request => JSON.stringify([request.url, request.headers]).includes('0123456789');
    expect([...site.seen, ...other.seen].map(holdsKey)).toEqual([true, true, false]);
    expect(reply.url).not.toContain('0123456789');
  });
});
