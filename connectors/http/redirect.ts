import {CookieJar} from 'tough-cookie';
import type {FailedRequest, HttpReply, OutboundRequest} from '../connector.ts';
import {failed} from './failure.ts';
import {createMask} from './mask.ts';
import type {Hop} from './transport.ts';

/** A web address without its fragment, or null for anything that must not be sent. */
export function sendableUrl(address: string, base?: URL): URL | null {
  const url = URL.parse(address, base);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return null;
  url.hash = '';
  return url;
}

/** The request that a redirect asks for. It never holds the key, even when the redirect repeats it. */
export function nextHop(hop: Hop, reply: HttpReply, place: OutboundRequest['key'], key?: string): Hop | FailedRequest {
  // Header bytes arrive as Latin-1, but servers that leave an address unescaped write UTF-8.
  const location = Buffer.from(reply.headers.location ?? '', 'latin1').toString();
  const url = sendableUrl(createMask(key).text(location), hop.url);
  if (!url) return failed('refused-address', `${hop.url.host} redirects to something that is not a plain web address.`);
  if (place?.in === 'query' && url.searchParams.has(place.name)) url.searchParams.delete(place.name);

  const keepsBody = reply.status >= 307;
  const dropped = [
    ...(url.origin === hop.url.origin ? [] : ['authorization', 'cookie']),
    ...(keepsBody ? [] : ['content-type']),
  ];
  const headers = Object.fromEntries(Object.entries(hop.headers).filter(([name]) => !dropped.includes(name)));
  return keepsBody ? {...hop, url, headers} : {method: 'GET', url, headers};
}

/** Some sites redirect until they get their cookie back. The cookies last for one request, and go only where they belong. */
export function cookieCarrier(): (redirect: HttpReply, next: Hop) => Hop {
  let jar: CookieJar | undefined;
  return ({headers, url}, next) => {
    for (const cookie of headers['set-cookie']?.split('\n') ?? []) {
      jar ??= new CookieJar(undefined, {looseMode: true});
      jar.setCookieSync(cookie, url, {ignoreError: true});
    }
    if (!jar) return next;
    const {cookie: _, ...others} = next.headers;
    const cookie = jar.getCookieStringSync(next.url.href);
    return {...next, headers: cookie ? {...others, cookie} : others};
  };
}
