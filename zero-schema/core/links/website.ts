import {oncePerText} from '../remember.ts';
import {unwrapLink} from './unwrap.ts';
import {routeIn} from './url-key.ts';

export type Website = {kind: 'empty'} | {kind: 'invalid'; why: string} | {kind: 'address'; url: string; host: string};

const HAS_SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;
const DOMAIN = /^(?:[a-z\d_](?:[a-z\d_-]*[a-z\d_])?\.)+(?:[a-z]{2,}|xn--[a-z\d-]+)$/;
const LITERAL_HOST = /^(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.]+\]|localhost)$/i;

const invalid = (why: string): Website => ({kind: 'invalid', why});

/** Mends the slips people make around an address: wrapping, a closing full stop, a mistyped "://". */
function tidy(text: string): string {
  return text
    .replace(/\p{Cf}/gu, '')
    .trim()
    .replace(/^[<("'“‘](.*)[>)"'”’]$/s, '$1')
    .replace(/[.,;\s]+$/, '')
    .replace(/^(https?)\s*(?::\s*\/{0,3}|;?\/\/)\s*/i, '$1://')
    .replace(/^\/\//, '')
    .replace(/^((?:https?:\/\/)?www\.)\s+/i, '$1');
}

const parseTyped = oncePerText((text): Website => {
  const typed = unwrapLink(tidy(text));
  if (/^mailto:/i.test(typed) || /^[^\s/@]+@[^\s/@]+$/.test(typed)) return invalid('This is an e-mail address');
  if (/[\s,;|](?:https?:\/\/|www\.)/i.test(typed)) return invalid('This holds more than an address');
  const hasScheme = HAS_SCHEME.test(typed);
  if (hasScheme && !/^https?:\/\//i.test(typed)) return invalid('Only http and https addresses can be read');

  const address = hasScheme ? typed : `https://${typed}`;
  const typedHost = /^https?:\/\/(\[[^\]]*\]|[^/?#:]*)/i.exec(address)?.[1] ?? '';
  const url = URL.parse(address);
  if (/\s/.test(typedHost) || !url) return invalid('This is not a web address');
  if (url.username || url.password) return invalid('An address cannot hold a user name or password');
  if (url.hostname.endsWith('.')) url.hostname = url.hostname.slice(0, -1);
  // The typed host is tested because the URL parser reads a bare number such as "2024" as an IP address.
  if (!DOMAIN.test(url.hostname) && !LITERAL_HOST.test(typedHost)) return invalid('This is not a web address');
  if (address.includes('#')) url.hash = routeIn(url);
  return {kind: 'address', url: url.href, host: url.hostname};
});

/** Reads a website as people type it. The cell keeps their text; connectors get `url`. */
export const parseWebsite = (text: string | undefined): Website => (text?.trim() ? parseTyped(text) : {kind: 'empty'});
