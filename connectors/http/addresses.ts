import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;

/** Says whether the operator allows a host (a name or a literal address) on a port. */
export type AllowList = (host: string, port: number) => boolean;

const RANGE_NAMES: Record<string, string> = {
  loopback: 'loopback',
  private: 'private',
  uniqueLocal: 'private',
  linkLocal: 'link-local',
  carrierGradeNat: 'carrier-grade NAT',
  multicast: 'multicast',
};
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|localdomain|internal|intranet|lan|home|corp|home\.arpa)$/;
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[\p{L}\d_-]+(?:\.[\p{L}\d_-]+)*\.?)(?::(\d{1,5}))?$/iu;

/** A URL's host without IPv6 brackets or the closing dot of a full name. */
export const plainHost = (hostname: string): string => hostname.replace(/^\[|\]$|\.$/g, '').toLowerCase();

export const portOf = (url: {port: string; protocol: string}): number =>
  Number(url.port) || (url.protocol === 'https:' ? 443 : 80);

/** True for names that only a private network can resolve. */
export const isLocalName = (host: string): boolean => LOCAL_NAME.test(host);

/** An IPv6 address that merely wraps an IPv4 one is judged as that address. */
function unwrap(text: string): Address {
  const address = ipaddr.process(text);
  const translated = address.kind() === 'ipv6' && address.match(NAT64);
  return translated ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** What kind of non-public address this is, such as "loopback", or null for a public one. */
export function privateKind(text: string): string | null {
  const address = unwrap(text);
  const range = address.range();
  if (range === 'unicast' && (address.kind() === 'ipv4' || address.match(GLOBAL_IPV6))) return null;
  return RANGE_NAMES[range] ?? 'reserved';
}

function inRange(host: string, range: [Address, number]): boolean {
  if (!ipaddr.isValid(host)) return false;
  const address = unwrap(host);
  return address.kind() === range[0].kind() && address.match(range);
}

function parseEntry(entry: string): AllowList {
  if (ipaddr.IPv4.isValidCIDRFourPartDecimal(entry) || ipaddr.IPv6.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return host => inRange(host, range);
  }
  const [, typedHost = '', typedPort] = HOST_AND_PORT.exec(ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry) ?? [];
  const name = plainHost(URL.parse(`http://${typedHost}`)?.hostname ?? '');
  // The URL parser reads "8080" and "10.1" as addresses, which is never what was meant.
  const isShorthand = ipaddr.IPv4.isValid(name) && name !== typedHost;
  if (!name || isShorthand || (typedPort && (Number(typedPort) < 1 || Number(typedPort) > 65_535))) {
    throw new Error(
      `WINNOW_ALLOW_HOSTS holds "${entry}", which is not a host, a host:port pair or a range. ` +
        'Write it like this: searx.internal, 127.0.0.1:8888, 10.0.0.0/8',
    );
  }
  const literal = ipaddr.isValid(name) ? unwrap(name) : null;
  const isHost = (host: string): boolean =>
    literal ? inRange(host, [literal, literal.toByteArray().length * 8]) : host === name;
  return (host, port) => isHost(host) && (!typedPort || Number(typedPort) === port);
}

/** Reads WINNOW_ALLOW_HOSTS. Throws on an entry that it cannot read. */
export function parseAllowList(text: string): AllowList {
  const entries = text
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(parseEntry);
  return (host, port) => entries.some(allows => allows(host, port));
}
