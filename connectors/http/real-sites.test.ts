import {execFileSync} from 'node:child_process';
import {X509Certificate} from 'node:crypto';
import {once} from 'node:events';
import {mkdtempSync, readFileSync, rmSync} from 'node:fs';
import {createServer} from 'node:https';
import net from 'node:net';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {getCACertificates, setDefaultCACertificates} from 'node:tls';
import {deflateRawSync, gzipSync} from 'node:zlib';
import {describe, expect, onTestFinished, test, vi} from 'vitest';
import {get, resolverOf, serve, testClient, textOrCause} from './testing/loopback.ts';

const read = async (url, options?) => textOrCause(await testClient(options).send(get(url, {crawl: true})));

test.each([
  ['raw deflate', {'content-encoding': 'deflate'}, deflateRawSync('fine'), 'fine'],
  ['gzip without its trailer', {'content-encoding': 'gzip'}, gzipSync('fine').subarray(0, -8), 'fine'],
  ['nothing, labelled gzip', {'content-encoding': 'gzip'}, '', ''],
  ['40 KB of headers', {'content-security-policy': 'a'.repeat(40_000)}, 'fine', 'fine'],
])('reads %s, directly and behind a proxy', async (_, headers, body, text) => {
  const site = await serve((_, response) => response.writeHead(404, headers).end(body));
  expect(await read(site.origin)).toBe(text);
  expect(await read('http://charity.test/', {env: {HTTP_PROXY: site.origin}})).toBe(text);
});

test('a repeated Location is one address', async () => {
  const site = await serve(({url}, response) =>
    url === '/' ? response.writeHead(302, {location: ['/a', '/a']}).end() : response.end(url),
  );
  expect(await read(site.origin)).toBe('/a');
});

test('a redirect gets its cookies back, and no other site or later request does', async () => {
  const other = await serve((request, response) => response.end(request.headers.cookie ?? 'none'), '127.0.0.2');
  const site = await serve(({url, headers}, response) => {
    if (url === '/robots.txt') return response.end();
    if (headers.cookie === 'a=1; b=2') return response.writeHead(302, {location: other.origin}).end();
    response.writeHead(302, {location: '/', 'set-cookie': ['a=1; Expires=Wed, 01 Jan 2098 00:00:00 GMT', 'b=2']}).end();
  });
  const client = testClient();
  for (const _ of [1, 2]) expect(textOrCause(await client.send(get(site.origin, {crawl: true})))).toBe('none');
  expect(site.seen.slice(1).map(({headers}) => headers.cookie)).toEqual([undefined, 'a=1; b=2', undefined, 'a=1; b=2']);
});

test('robots.txt matches however a character is escaped', async () => {
  const site = await serve(({url}, response) =>
    response.end(url === '/robots.txt' ? 'User-agent: *\nDisallow: /%7Ea\nDisallow: /~b\nDisallow: /c%2Fd' : 'fine'),
  );
  const replies = await Promise.all(['/~a', '/%7eb', '/c/d'].map(path => read(site.origin + path)));
  expect(replies).toEqual(['robots', 'robots', 'fine']);
});

test('each of a site’s addresses has seconds to connect', async () => {
  const site = await serve((_, response) => response.end('fine'));
  const connect = vi.spyOn(net, 'connect');
  onTestFinished(() => connect.mockRestore());
  const resolve = resolverOf({'far.test': ['127.0.0.1', '127.0.0.2']});
  expect(await read(`http://far.test:${site.port}/`, {resolve})).toBe('fine');
  expect(connect.mock.calls[0][0].autoSelectFamilyAttemptTimeout).toBeGreaterThanOrEqual(2000);
});

describe('a site that leaves out its intermediate certificate', () => {
  /** `offered` is what the address in the site's certificate gives. */
  async function setUp({trusted = 'root', offered = 'middle'} = {}) {
    const folder = mkdtempSync(join(tmpdir(), 'winnow-tls-'));
    const roots = getCACertificates();
    onTestFinished(() => {
      setDefaultCACertificates(roots);
      rmSync(folder, {recursive: true});
    });
    const file = name => readFileSync(join(folder, name), 'utf8');
    const issuers = await serve(
      ({url}, response) => response.end(new X509Certificate(file(`${url === '/middle' ? offered : 'root'}.pem`)).raw),
      '127.0.0.2',
    );
    function issue(name, by?, ...extensions) {
      const made = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
      const signed = by ? ['-CA', `${by}.pem`, '-CAkey', `${by}.key`] : [];
      if (by) extensions.push(`authorityInfoAccess=caIssuers;URI:${issuers.origin}/${by}`);
      const args = [...made.split(' '), ...signed, ...extensions.flatMap(each => ['-addext', each])];
      execFileSync('openssl', args, {cwd: folder, stdio: 'ignore'});
    }
    issue('root');
    issue('stranger');
    issue('middle', 'root');
    issue('site', 'middle', 'subjectAltName=DNS:charity.test', 'basicConstraints=CA:FALSE');
    setDefaultCACertificates([file(`${trusted}.pem`)]);
    const server = createServer({key: file('site.key'), cert: file('site.pem')}, (_, response) => response.end('fine'));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const {port} = server.address();
    const resolve = resolverOf({'charity.test': ['127.0.0.1'], 'other.test': ['127.0.0.1']});
    return {url: `https://charity.test:${port}/`, port, resolve, issuers};
  }

  test('is read, directly and through a tunnel, but not under another name', async () => {
    const {url, port, resolve, issuers} = await setUp();
    expect(await read(url, {resolve})).toBe('fine');
    expect(issuers.paths()).toEqual(['/middle']);
    expect(await read(url.replace('charity', 'other'), {resolve})).toBe('tls');

    const proxy = await serve(() => {});
    const tunnelled = [];
    proxy.server.on('connect', (request, socket) => {
      tunnelled.push(request.url);
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(net.connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    expect(await read('https://charity.test/', {env: {HTTPS_PROXY: proxy.origin}})).toBe('fine');
    expect(tunnelled[0]).toBe('charity.test:443');
  });

  test.each([{trusted: 'stranger'}, {offered: 'stranger'}])('stays refused with %o', async options => {
    const {url, resolve} = await setUp(options);
    expect(await read(url, {resolve})).toBe('tls');
  });

  test('cannot send Winnow to a private address for it', async () => {
    const {url, resolve, issuers} = await setUp();
    expect(await read(url, {resolve, allowHosts: '127.0.0.1'})).toBe('tls');
    expect(issuers.seen).toEqual([]);
  });
});
