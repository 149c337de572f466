import {once} from 'node:events';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import {type AddressInfo, createServer as createListener} from 'node:net';
import {hostPage} from './host-pages.ts';
import type {HostsOrder, Tally} from './hosts.ts';

process.once('disconnect', () => process.exit());
const [{addresses, answerMs, quirks}] = (await once(process, 'message')) as [HostsOrder];

let tally: Tally = {asked: {}, mostAtOnce: 0};
let open = 0;

const HUGE_TABLE = `<title>Grants</title><table>${'<tr><td>Grant</td><td><a href="/g">1</a></td></tr>'.repeat(200_000)}</table>`;

function drip(response: ServerResponse): void {
  const timer = setInterval(() => response.write(' '), 1000);
  response.writeHead(200, {'content-type': 'text/html'}).on('close', () => clearInterval(timer));
}

function answer({url = '/', socket: {localAddress = ''}}: IncomingMessage, response: ServerResponse): void {
  tally.asked[localAddress] = [...(tally.asked[localAddress] ?? []), url];
  tally.mostAtOnce = Math.max(tally.mostAtOnce, ++open);
  setTimeout(() => {
    const host = addresses.indexOf(localAddress);
    const {status, type, body} = hostPage(`Trust ${host + 1}`, url.replace(/^\/~\d+/, ''));
    open--;
    if (url === '/' && quirks.dripping.includes(host)) return drip(response);
    const isHuge = url === '/' && quirks.huge.includes(host);
    response.writeHead(status, {'content-type': `${type}; charset=utf-8`}).end(isHuge ? HUGE_TABLE : body);
  }, answerMs);
}

// One listener for each address: a single one could serve them all only by listening beyond loopback.
const web = createServer(answer);
let port = 0;
for (const address of addresses) {
  const listener = createListener({noDelay: true}, socket => web.emit('connection', socket)).listen(port, address);
  await once(listener, 'listening');
  port = (listener.address() as AddressInfo).port;
}

process.on('message', () => {
  process.send?.(tally);
  tally = {asked: {}, mostAtOnce: 0};
});
process.send?.(port);
