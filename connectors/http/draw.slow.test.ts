import {createSocket} from 'node:dgram';
import {once} from 'node:events';
import {expect, onTestFinished, test} from 'vitest';
import {get, serve, testClient, textOrCause} from './testing/loopback.ts';

const shell = (script: string) => `<!doctype html><div id="app"></div><script>${script}</script>`;

function site(pages: Record<string, string>) {
  return serve(({url}, response) => {
    const type = url.endsWith('.js') ? 'text/javascript' : 'text/html';
    response.writeHead(url in pages ? 200 : 404, {'content-type': type}).end(pages[url]);
  }, '127.0.0.2');
}

const draw = async (url: string, env = {}) =>
  testClient({allowHosts: '127.0.0.2', contact: 'team@alder.test', env}).send(get(url, {crawl: true, draw: true}));

test('a page is read as its scripts leave it, and each request carries Winnow’s name', async () => {
  const {origin, seen} = await site({
    '/': shell(`fetch('/words').then(reply => reply.text()).then(text => app.textContent = text)`),
    '/words': 'Grants for libraries',
  });
  expect(textOrCause(await draw(origin))).toContain('<div id="app">Grants for libraries</div>');
  for (const {headers} of seen) expect(headers['user-agent']).toContain('team@alder.test');
});

test('no request, socket, worker or WebRTC call of the page reaches a host that the guard refuses', async () => {
  const inner = await serve((_, response) => response.end('secret'), '127.0.0.3');
  let connections = 0;
  inner.server.on('connection', () => connections++);
  const udp = createSocket('udp4').on('message', () => connections++);
  await once(udp.bind(0, '127.0.0.3'), 'listening');
  onTestFinished(() => void udp.close());
  const target = inner.origin;
  const tries = `fetch('${target}/fetch').catch(() => {}); try { new WebSocket('${target.replace('http', 'ws')}') } catch {}`;
  const {origin} = await site({
    '/worker.js': `${tries}; fetch('/worker-ran')`,
    '/': `<link rel="preconnect" href="${target}"><img src="${target}/image"><iframe src="${target}/frame"></iframe>${shell(`
      ${tries}; navigator.sendBeacon('${target}/beacon'); new EventSource('${target}/events');
      new Worker('/worker.js'); try { new SharedWorker('/worker.js') } catch {}
      try {
        const call = new RTCPeerConnection({iceServers: [{urls: 'stun:127.0.0.3:${udp.address().port}'}]});
        call.createDataChannel('x'); call.setLocalDescription();
      } catch {}
      app.textContent = 'All tried';`)}`,
  });
  expect(textOrCause(await draw(origin))).toContain('>All tried<');
  expect(connections).toBe(0);
});

test('without Chromium, or with one that cannot start, the reply says so', async () => {
  const {origin} = await site({'/': shell('')});
  expect(await draw(origin, {WINNOW_CHROMIUM: 'off'})).toMatchObject({message: expect.stringContaining('no Chromium')});
  expect(await draw(origin, {WINNOW_CHROMIUM: '/bin/false'})).toMatchObject({
    message: expect.stringContaining('sandbox'),
  });
});
