import type {LookupAddress} from 'node:dns';
import {isIP, type LookupFunction} from 'node:net';
import {setTimeout as sleep} from 'node:timers/promises';
import {type AllowList, isLocalName, plainHost, portOf, privateKind} from './addresses.ts';
import {RequestFailure} from './failure.ts';

export type Resolve = (hostname: string) => Promise<LookupAddress[]>;
export type Guard = {allows: AllowList; resolve: Resolve};

/** Where only the proxy can look names up, this machine's resolver may never answer. */
const RESOLVE_MS = 3000;
const REMEMBERED = {ms: 60_000, names: 1000};

function refusal(host: string, port: number, what: string): RequestFailure {
  const entry = `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
  return new RequestFailure(
    'refused-address',
    `${host} is ${what}, which Winnow does not connect to. To allow it, add ${entry} to WINNOW_ALLOW_HOSTS.`,
  );
}

/** Judges what the address alone shows. With a proxy set, local names are refused too, since it may know them. */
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

const mayReach = (allows: AllowList, host: string, port: number, {address}: LookupAddress): boolean =>
  !privateKind(address) || allows(host, port) || allows(address, port);

/**
 * A proxy looks names up by itself and may pick any answer, so a name that leads to a private address from here is
 * refused before the proxy is asked. One that cannot be looked up here is left to the proxy.
 */
export function createProxyGuard({allows, resolve}: Guard): (url: URL) => Promise<void> {
  const answers = new Map<string, {until: number; found: Promise<LookupAddress[]>}>();
  return async url => {
    const [host, port] = [plainHost(url.hostname), portOf(url)];
    if (isIP(host) || isLocalName(host) || allows(host, port)) return;
    let answer = answers.get(host);
    if (!answer || answer.until < Date.now()) {
      if (answers.size >= REMEMBERED.names) answers.clear();
      const found = Promise.race([resolve(host).catch(() => []), sleep(RESOLVE_MS, [], {ref: false})]);
      answer = {until: Date.now() + REMEMBERED.ms, found};
      answers.set(host, answer);
    }
    const refused = (await answer.found).find(each => !mayReach(allows, host, port, each));
    if (refused) throw refusal(host, port, `at a ${privateKind(refused.address)} address`);
  };
}

/** The socket gets only addresses that passed, so a name cannot change its answer between check and connection. */
export function guardedLookup({allows, resolve}: Guard, port: number): LookupFunction {
  return (hostname, options, done) =>
    resolve(hostname).then(
      found => {
        const host = plainHost(hostname);
        const usable = found.filter(each => mayReach(allows, host, port, each));
        const [first] = usable;
        if (first) return options.all ? done(null, usable) : done(null, first.address, first.family);
        done(refusal(host, port, `at a ${privateKind(found[0]?.address ?? '::')} address`), '');
      },
      error => done(error, ''),
    );
}
