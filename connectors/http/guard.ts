import {lookup} from 'node:dns';
import {isIP, type LookupFunction} from 'node:net';
import {buildConnector} from 'undici';
import {type AllowList, isLocalName, plainHost, portOf, privateKind} from './addresses.ts';
import {RequestFailure} from './failure.ts';

function refusal(host: string, port: number, what: string): RequestFailure {
  const entry = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  return new RequestFailure(
    'refused-address',
    `${host} is ${what}, which Winnow does not connect to. To allow it, add ${entry} to WINNOW_ALLOW_HOSTS.`,
  );
}

/**
 * Judges what the address alone shows. A proxy looks names up by itself, so with one set, local names are refused
 * here; without one, the lookup judges them by where they lead.
 */
export function guardUrl(url: URL, allows: AllowList, hasProxy: boolean): void {
  const host = plainHost(url.hostname);
  const port = portOf(url);
  if (allows(host, port)) return;
  if (isIP(host)) {
    const kind = privateKind(host);
    if (kind) throw refusal(host, port, `a ${kind} address`);
  } else if (hasProxy && isLocalName(host) && !(host === 'localhost' && allows('127.0.0.1', port))) {
    throw refusal(host, port, 'a name on a local network');
  }
}

/** The socket gets only addresses that passed, so a name cannot change its answer between check and connection. */
function guardedLookup(allows: AllowList, port: number): LookupFunction {
  return (hostname, options, done) =>
    lookup(hostname, {...options, all: true}, (error, found) => {
      if (error) return done(error, '');
      const host = plainHost(hostname);
      const usable = found.filter(({address}) => !privateKind(address) || allows(host, port) || allows(address, port));
      const [first] = usable;
      if (first) return options.all ? done(null, usable) : done(null, first.address, first.family);
      done(refusal(host, port, `at a ${privateKind(found[0]?.address ?? '::')} address`), '');
    });
}

/** A lookup is not told the port, so each connection gets its own. */
export function guardedConnector(allows: AllowList, timeout: number): buildConnector.connector {
  return (target, done) =>
    buildConnector({lookup: guardedLookup(allows, portOf(target)), timeout, allowH2: false})(target, done);
}
