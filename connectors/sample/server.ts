import {once} from 'node:events';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {LATER_HEADER} from './later/header.ts';
import {laterResponse} from './later/respond.ts';
import {sampleOwns, sampleResponse} from './respond.ts';

export {SAMPLE_BASE_URLS} from './base-urls.ts';
export {sampleResponse};

export type SampleWeb = {port: number; owns(host: string): boolean; close(): Promise<void>};

async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const respond = request.headers[LATER_HEADER] ? laterResponse : sampleResponse;
  const reply = await respond(`https://${request.headers.host}${request.url}`);
  if (reply.type === 'error') throw new Error('No such sample host');
  const body = await reply.bytes();
  response.writeHead(reply.status, {...Object.fromEntries(reply.headers), 'content-length': body.length}).end(body);
}

/** Serves every sample host on one free loopback port. It keeps no state, so each process can run its own. */
export async function startSampleWeb(): Promise<SampleWeb> {
  const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    owns: sampleOwns,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
