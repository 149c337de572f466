import {oncePerText} from '../remember.ts';
import {unwrapLink} from './unwrap.ts';

const TRACKING =
  /^(?:utm_[^=]*|fbclid|gclid|dclid|msclkid|srsltid|igshid|mc_cid|mc_eid|ref_src|_ga|_hsenc|_hsmi)(?:=|$)/i;
/** "ref" is tracking when it names where the visitor came from. Otherwise it may be a grant's or a job's reference. */
const REFERRER =
  /^ref=(?:(?:[a-z\d-]+\.)+(?:com|org|net|io|co|news|blog|example|[a-z]{2})|twitter|facebook|linkedin|newsletter|e?mail|rss|feed|social|share|home(?:page)?|)$/i;

export const bareHost = (host: string): string => host.toLowerCase().replace(/^www\./, '');

/** A fragment such as "#/report/1" or "#!news" chooses a page. Any other is a place within one, and gives "". */
export const routeIn = ({hash}: URL): string => (/^#(?:!\/?|\/)[^/]/.test(hash) ? hash : '');

function withoutTracking(part: string): string {
  const [path = '', ...query] = part.split('?');
  const kept = query
    .join('?')
    .split('&')
    .filter(pair => pair && !TRACKING.test(pair) && !REFERRER.test(pair));
  return path.replace(/\/+$/, '') + (kept.length ? `?${kept.join('&')}` : '');
}

/**
 * Equal for two spellings of one page. Wrappers, scheme, "www.", host case, a trailing slash, tracking parameters and
 * a fragment that is no route are ignored. Other parameters stay, because "?p=101" and "?p=102" are different pages.
 */
export const urlKey = oncePerText((address: string): string => {
  const url = URL.parse(unwrapLink(address));
  if (!url) return address.trim();
  return bareHost(url.host) + withoutTracking(url.pathname + url.search) + withoutTracking(routeIn(url));
});

/** True only for addresses that are safe to put in a link. */
export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

/** An address as people read it, without scheme, "www." or a trailing slash. */
export const shortUrl = (address: string): string => address.replace(/^https?:\/\/(www\.)?/i, '').replace(/\/$/, '');
