import {once} from 'node:events';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import {type AddressInfo, createServer as createListener} from 'node:net';
import {hostPage} from './host-pages.ts';
import type {HostsOrder, Tally} from './hosts.ts';

process.once('disconnect', () => process.exit());
const [{addresses, answerMs}] = (await once(process, 'message')) as [HostsOrder];

let tally: Tally = {asked: {}, mostAtOnce: 0};
let open = 0;

function answer({url = '/', socket: {localAddress = ''}}: IncomingMessage, response: ServerResponse): void {
  tally.asked[localAddress] = [...(tally.asked[localAddress] ?? []), url];
  tally.mostAtOnce = Math.max(tally.mostAtOnce, ++open);
  setTimeout(() => {
    const {status, type, body} = hostPage(`Trust ${addresses.indexOf(localAddress) + 1}`, url);
    open--;
    response.writeHead(status, {'content-type': `${type}; charset=utf-8`}).end(body);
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
