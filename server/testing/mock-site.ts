import {once} from 'node:events';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {text} from 'node:stream/consumers';

export type SeenRequest = {method: string; url: URL; headers: IncomingMessage['headers']; body: string};

/** An outside site or service on 127.0.0.2, the one private address that tests allow. It records what it is asked. */
export async function startMockSite(answer: (request: SeenRequest, response: ServerResponse) => unknown) {
  const requests: SeenRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const {method = '', headers} = incoming;
    const request = {
      method,
      headers,
      url: new URL(incoming.url ?? '/', `http://${headers.host}`),
      body: await text(incoming),
    };
    requests.push(request);
    await answer(request, response);
  });
  await once(server.listen(0, '127.0.0.2'), 'listening');
  return {
    url: `http://127.0.0.2:${(server.address() as AddressInfo).port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
