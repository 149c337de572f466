import {connect} from 'node:net';
import type {Feature} from '../feature.ts';
import type {Upgrade} from '../http/listen.ts';
import {zeroCallbacks} from './callbacks.ts';

/** Hands a browser's socket to zero-cache byte for byte, so that the browser talks to one origin. */
function relay(zeroUrl: URL, {request, socket, head}: Upgrade): void {
  const inner = connect({host: zeroUrl.hostname, port: Number(zeroUrl.port || 80), noDelay: true}, () => {
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${request.url} HTTP/1.1\r\n${headers.join('')}\r\n`, 'latin1');
    inner.write(head);
    socket.pipe(inner).pipe(socket);
  });
  inner.on('error', () => socket.destroy()).on('close', () => socket.end());
  socket.on('close', () => inner.destroy());
}

export const sync: Feature = {
  openRoutes: zeroCallbacks,
  socket: {
    // Only the sync endpoint: zero-cache's others are for its own workers and for operators.
    prefix: '/zero/sync/',
    async open({settings}) {
      const zeroUrl = new URL(settings.WINNOW_ZERO_URL);
      return {accept: upgrade => relay(zeroUrl, upgrade), close: async () => {}};
    },
  },
};
