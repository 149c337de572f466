import type {ShownRequest} from '../../zero-schema/enrich/fires/receipt.ts';
import type {OutboundRequest} from '../connector.ts';
import {KEY_MASK} from './mask.ts';

/** The name that a robots.txt can address. */
export const PRODUCT = 'Winnow';

export function userAgent(contact = ''): string {
  const printable = contact.replace(/[^ -~]+|[()\\]/g, ' ').trim();
  return `${PRODUCT}/0.1 (organisation research tool${printable && `; ${printable}`})`;
}

/** The request's own headers over the client's, without the key. */
export function requestHeaders(request: OutboundRequest, contact?: string): Record<string, string> {
  const own = Object.entries(request.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  return {
    'user-agent': userAgent(contact),
    accept: request.crawl ? 'text/html, application/xhtml+xml, application/xml;q=0.9, */*;q=0.8' : '*/*',
    'accept-encoding': 'gzip, deflate, br',
    ...Object.fromEntries(own),
  };
}

/** Puts a key, or its mask, where the request wants it. */
export function placeKey(
  {url, headers}: {url: string; headers: Record<string, string>},
  place: OutboundRequest['key'],
  key: string,
): {url: string; headers: Record<string, string>} {
  if (!place) return {url, headers};
  const value = (place.prefix ?? '') + key;
  if (place.in === 'header') return {url, headers: {...headers, [place.name.toLowerCase()]: value}};
  const pair = `${encodeURIComponent(place.name)}=${key === KEY_MASK ? value : encodeURIComponent(value)}`;
  return {url: `${url}${url.includes('?') ? '&' : '?'}${pair}`, headers};
}

/** What the client sends for this request. Pass the client's `contact`, since the User-Agent carries it. */
export function showRequest(request: OutboundRequest, contact?: string): ShownRequest {
  const url = (URL.parse(request.url)?.href ?? request.url).replace(/#.*/s, '');
  const keyed = placeKey({url, headers: requestHeaders(request, contact)}, request.key, KEY_MASK);
  return {method: request.method, ...keyed, body: request.body ?? null, purpose: request.purpose};
}
