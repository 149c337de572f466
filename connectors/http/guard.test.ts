import {describe, expect, test} from 'vitest';
import {get, resolverOf, serve, testClient, textOrCause} from './testing/loopback.ts';

const hello = (_, response) => response.end('hello');

test.each(['127.0.0.1', 'localhost', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]'])(
  'refuses %s and says how to allow it',
  async host => {
    const site = await serve(hello);
    for (const crawl of [false, true]) {
      const reply = await testClient({allowHosts: ''}).send(get(`http://${host}:${site.port}/`, {crawl}));
      expect(reply).toMatchObject({
        cause: 'refused-address',
        message: expect.stringContaining(`:${site.port} to WINNOW_ALLOW_HOSTS`),
      });
    }
    expect(site.seen).toEqual([]);
  },
);

test('a name is allowed by itself or by its address, on that port alone', async () => {
  const [site, other] = [await serve(hello), await serve(hello)];
  for (const host of ['localhost', '127.0.0.1']) {
    const client = testClient({allowHosts: `${host}:${site.port}`});
    expect(textOrCause(await client.send(get(`http://localhost:${site.port}/`)))).toBe('hello');
    expect(textOrCause(await client.send(get(`http://localhost:${other.port}/`)))).toBe('refused-address');
  }
});

test('judges every redirect', async () => {
  const inner = await serve(hello);
  const outer = await serve(
    (request, response) => response.writeHead(302, {location: request.url.slice(1)}).end(),
    '127.0.0.2',
  );
  const client = testClient({allowHosts: '127.0.0.2'});
  for (const target of [inner.origin, `http://localhost:${inner.port}`, 'data:text/plain,hello']) {
    expect(textOrCause(await client.send(get(`${outer.origin}/${target}`)))).toBe('refused-address');
  }
  expect(inner.seen).toEqual([]);
});

test.each(['data:text/plain,hello', 'not an address', 'http://user:secret@127.0.0.1/'])(
  'does not send %s',
  async url => {
    expect(textOrCause(await testClient({allowHosts: ''}).send(get(url)))).toBe('bad-input');
  },
);

describe('behind a proxy', () => {
  test.each(['HTTP_PROXY', 'http_proxy'])('%s may be on loopback, which opens nothing else', async name => {
    const [proxy, site] = [await serve(hello), await serve(hello)];
    const client = testClient({allowHosts: '', env: {[name]: `127.0.0.1:${proxy.port}`}});
    expect(textOrCause(await client.send(get('http://charity.test/a')))).toBe('hello');
    for (const url of [site.origin, proxy.origin, `http://localhost:${site.port}`, `http://a.localhost:${site.port}`]) {
      expect(textOrCause(await client.send(get(url)))).toBe('refused-address');
    }
    expect(proxy.paths()).toEqual(['http://charity.test/a']);
  });

  test('a public name that leads to a private address never reaches it', async () => {
    const proxy = await serve(hello);
    const resolve = resolverOf({'inner.test': ['127.0.0.3'], 'allowed.test': ['127.0.0.4']});
    const client = testClient({allowHosts: '127.0.0.4', env: {HTTP_PROXY: proxy.origin}, resolve});
    const urls = ['http://inner.test/', 'https://inner.test/', 'http://allowed.test/', 'http://unknown.test/'];
    const replies = await Promise.all(urls.map(url => client.send(get(url))));
    expect(replies.map(textOrCause)).toEqual(['refused-address', 'refused-address', 'hello', 'hello']);
    expect(proxy.paths().sort()).toEqual(urls.slice(2));
  });

  test('https goes through a tunnel, and a refusal is put down to the proxy', async () => {
    const proxy = await serve(hello);
    proxy.server.on('connect', (_, socket) => socket.end('HTTP/1.1 502 No\r\n\r\n'));
    const reply = await testClient({env: {HTTPS_PROXY: proxy.origin}}).send(get('https://charity.test/'));
    expect(reply).toMatchObject({
      cause: 'connection',
      message: 'The proxy would not connect to charity.test (status 502).',
    });
  });

  test('NO_PROXY hosts and the sample go direct', async () => {
    const [proxy, site] = [await serve(hello), await serve((request, response) => response.end(request.headers.host))];
    const client = testClient({
      allowHosts: `127.0.0.1:${site.port}`,
      env: {HTTP_PROXY: proxy.origin, NO_PROXY: 'localhost'},
      sample: {port: site.port, owns: host => host === 'a.example'},
    });
    expect(textOrCause(await client.send(get(`http://localhost:${site.port}/`)))).toBe(`localhost:${site.port}`);
    const reply = await client.send(get('https://a.example/x'));
    expect([textOrCause(reply), reply.url]).toEqual(['a.example', 'https://a.example/x']);
    expect(proxy.seen).toEqual([]);
  });

  test('a proxy that is down is named, and the site is not blamed', async () => {
    const proxy = await serve(hello);
    await new Promise(resolve => proxy.server.close(resolve));
    const reply = await testClient({env: {HTTP_PROXY: proxy.origin}}).send(get('http://charity.test/'));
    expect(reply.message).toContain(`127.0.0.1:${proxy.port}`);
  });

  test('a bad proxy variable is named', () => {
    expect(() => testClient({env: {HTTPS_PROXY: 'ftp://x'}})).toThrow('HTTPS_PROXY is not a proxy address');
  });
});
