import {fold} from '../../core/fold.ts';
import {urlKey} from '../../core/links/url-key.ts';
import {parseWebsite} from '../../core/links/website.ts';

const PLATFORMS = new Set(
  `facebook.com fb.com instagram.com linkedin.com twitter.com x.com youtube.com tiktok.com threads.net bsky.app
  github.com medium.com substack.com wordpress.com blogspot.com wix.com squarespace.com weebly.com linktr.ee bit.ly
  google.com sites.google.com docs.google.com gmail.com meetup.com eventbrite.com gofundme.com justgiving.com
  patreon.com guidestar.org candid.org charitynavigator.org en.wikipedia.org gov.uk`.split(/\s+/),
);

const LEGAL_FORM = /( (inc|incorporated|ltd|limited|llc|plc|cic|cio|corp|g?gmbh|ev|asbl|vzw))+$/;
const PLACEHOLDER = /^(unknown|unnamed|none|na|tbd|tbc|null|anonymous)$/;

/** Equal for two spellings of a name: case, accents, punctuation, "The" and a legal form are ignored. */
export function nameKey(name: string): string {
  const words = fold(name.trim())
    .replace(/[.']/g, '')
    .replace(/&/g, ' and ')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
  const key = words
    .replace(/^the | the$/, '')
    .replace(LEGAL_FORM, '')
    .replaceAll(' ', '');
  return PLACEHOLDER.test(key) ? '' : key;
}

/** `key` is equal for two spellings of one address. `isTenant` says that its host serves others too. */
export type Site = {key: string; host: string; isTenant: boolean};

export function siteOf(text: string): Site | undefined {
  const website = parseWebsite(text);
  if (website.kind !== 'address') return undefined;
  // A fragment that begins with "/" or "!" names a page.
  const route = /#[!/]+([^/\s].*?)\/?$/.exec(text.trim())?.[1];
  const key = (urlKey(website.url) + (route ? `?#${route}` : ''))
    .toLowerCase()
    .replace(/^m\.(?=[^/]+\.)/, '')
    .replace(/\/(index|default)\.(html?|php|aspx?)$/, '');
  const host = key.replace(/[/?].*/, '');
  // A platform's own front page says nothing about who is meant.
  if (key === host && PLATFORMS.has(host)) return undefined;
  return {key, host, isTenant: PLATFORMS.has(host) || key.includes('?')};
}
