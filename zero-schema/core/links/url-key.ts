import {oncePerText} from '../remember.ts';

const TRACKING = /^(?:utm_.*|fbclid|gclid|dclid|msclkid|srsltid|igshid|mc_cid|mc_eid|ref|ref_src|_ga|_hsenc|_hsmi)$/i;

export const bareHost = (host: string): string => host.toLowerCase().replace(/^www\./, '');

/**
 * Equal for two spellings of one page. Scheme, "www.", host case, a trailing slash, the fragment and tracking
 * parameters are ignored. Other parameters stay, because "?p=101" and "?p=102" are different pages.
 */
export const urlKey = oncePerText((address: string): string => {
  if (!URL.canParse(address)) return address.trim();
  const url = new URL(address);
  const kept = url.search
    .slice(1)
    .split('&')
    .filter(pair => pair && !TRACKING.test(pair.split('=')[0] ?? ''));
  return bareHost(url.host) + url.pathname.replace(/\/+$/, '') + (kept.length ? `?${kept.join('&')}` : '');
});

/** True only for addresses that are safe to put in a link. */
export const isWebUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);

/** An address as people read it, without scheme, "www." or a trailing slash. */
export const shortUrl = (address: string): string => address.replace(/^https?:\/\/(www\.)?/i, '').replace(/\/$/, '');
