import {once} from 'node:events';
import {createServer} from 'node:http';
import {text} from 'node:stream/consumers';
import {CATALOGUE} from '../../../../zero-schema/catalogue.ts';
import {createHttpClient} from '../../../http/client.ts';
import {runConversation} from '../../../http/converse.ts';
import {CONNECTORS} from '../../../registry.ts';

export const KEY = 'test-key-5f1c9a77e2';
const NOW = new Date('2026-06-15T12:00:00Z');

export const inputFor = (changes = {}) => ({
  name: 'Thornmeade Trust',
  website: 'https://thornmeade.example/',
  want: 'links',
  params: {},
  baseUrl: 'https://service.example',
  hasKey: false,
  contact: '',
  now: NOW,
  ...changes,
});

/** A scripted reply. A body that is not text or bytes is sent as JSON. */
export const answer = (body, status = 200, headers = {}) => ({body, status, headers});

/** Fires a connector through the real client at a server that gives `answers` in turn. BASE stands for its origin. */
export async function fire(id, answers, {params = {}, ...changes} = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url === '/robots.txt') return response.writeHead(404).end();
    const {body, status, headers} = answers[requests.length] ?? answer('One request too many', 500);
    const sent = await text(request);
    requests.push({
      url: new URL(request.url, base),
      headers: request.headers,
      sent,
      json: /^[[{]/.test(sent) ? JSON.parse(sent) : '',
    });
    const written = typeof body === 'string' ? body : JSON.stringify(body);
    response.writeHead(status, withBase(headers)).end(Buffer.isBuffer(body) ? body : written.replaceAll('BASE', base));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const base = `http://${host}`;
  const withBase = texts => JSON.parse(JSON.stringify(texts).replaceAll('BASE', base));

  const client = createHttpClient({allowHosts: host, env: {}, limits: {paceMs: 0}});
  const hasKey = changes.hasKey ?? CATALOGUE[id].key === 'required';
  const input = inputFor({baseUrl: base, hasKey, params: withBase(params), ...changes});
  try {
    const run = await runConversation(CONNECTORS[id].converse(input), {client, key: hasKey ? KEY : undefined});
    return {...run.interpretation, requests, base};
  } finally {
    await client.close();
    server.close();
  }
}
