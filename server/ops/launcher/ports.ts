import {randomInt} from 'node:crypto';
import {createServer} from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** Why one cannot listen there, as an error code; nothing if one can. */
export function listenProblem(port: number, host = LOOPBACK): Promise<string | undefined> {
  return new Promise(resolve => {
    const server = createServer(socket => socket.destroy());
    server.once('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
    server.listen(port, host, () => server.close(() => resolve(undefined)));
  });
}

export async function assertCanListen(port: number, host: string): Promise<void> {
  const problem = await listenProblem(port, host);
  if (problem === 'EADDRINUSE') {
    throw new Error(`Port ${port} is taken by another program. Stop that one, or set PORT to a free port.`);
  }
  if (problem) throw new Error(`Cannot listen on ${host} port ${port} (${problem}). Check HOST and PORT.`);
}

const handedOut = new Set<number>();

/** Below the range that outgoing connections draw from, so that it is still free when a child starts or restarts. */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const port = randomInt(15_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (!(await listenProblem(port))) return port;
  }
  throw new Error(`Found no free port on ${LOOPBACK}.`);
}
