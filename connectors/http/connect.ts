import {X509Certificate} from 'node:crypto';
import type {Socket} from 'node:net';
import {type DetailedPeerCertificate, TLSSocket} from 'node:tls';
import {buildConnector} from 'undici';
import {portOf} from './addresses.ts';
import {type Guard, guardedLookup} from './guard.ts';
import type {Intermediates} from './intermediates.ts';

type Connect = buildConnector.connector;
type Target = buildConnector.Options;

const CHAIN_IS_SHORT = /^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT_LOCALLY)$/;
/** Node gives each address but the last a quarter of a second, which is too little for a distant site. */
const SHARE_FOR_ONE_ADDRESS = 0.3;

const connected = (start: (done: buildConnector.Callback) => void): Promise<Socket> =>
  new Promise((resolve, reject) => start((error, socket) => (error ? reject(error) : resolve(socket))));

function lastOf(first: DetailedPeerCertificate): X509Certificate {
  const chain = new Set([first]);
  for (const {issuerCertificate} of chain) if (issuerCertificate) chain.add(issuerCertificate);
  return new X509Certificate(([...chain].at(-1) ?? first).raw);
}

/** Connects to a site, directly or through a proxy's `tunnel`, and once more if its chain could be completed. */
export function siteConnector(guard: Guard, intermediates: Intermediates, timeout: number, tunnel?: Connect): Connect {
  async function open(target: Target, mayComplete: boolean): Promise<Socket> {
    const port = portOf(target);
    const plain = {
      ...target,
      protocol: 'http:',
      port: String(port),
      host: target.host?.replace(/(?::\d+)?$/, `:${port}`),
    };
    const httpSocket = tunnel && (await connected(done => tunnel(plain, done)));
    // A lookup is not told the port, so each connection gets its own.
    const connect = buildConnector({
      lookup: guardedLookup(guard, port),
      timeout,
      allowH2: false,
      autoSelectFamilyAttemptTimeout: Math.ceil(timeout * SHARE_FOR_ONE_ADDRESS),
      secureContext: intermediates.context(),
    });
    let sent: DetailedPeerCertificate | undefined;
    try {
      return await connected(done => {
        const socket: unknown = connect({...target, httpSocket}, done);
        if (!(socket instanceof TLSSocket)) return;
        // Node closes a socket that fails the check, and its error does not carry the certificate.
        socket.prependOnceListener('secure', () => {
          sent = socket.getPeerCertificate(true);
        });
      });
    } catch (error) {
      const isShort = mayComplete && CHAIN_IS_SHORT.test(String((error as NodeJS.ErrnoException).code));
      if (isShort && sent && (await intermediates.complete(lastOf(sent)))) return open(target, false);
      throw error;
    }
  }
  return (target, done) =>
    void open(target, true).then(
      socket => done(null, socket),
      error => done(error, null),
    );
}
