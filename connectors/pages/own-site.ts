import {getDomain} from 'tldts';
import {bareHost} from '../../zero-schema/core/links/url-key.ts';
import {oncePerText} from '../../zero-schema/core/remember.ts';

/** Hosts where the path, not the name, says whose pages they are. */
const PATH_TENANTS =
  /^(?:sites\.google\.com|(?:[\w-]+\.)?(?:facebook|linkedin|instagram|youtube|twitter|x|tiktok|meetup|patreon|flickr)\.com|(?:medium|github|gitlab|vimeo|opencollective|vk)\.com|linktr\.ee|about\.me|t\.me|bsky\.app|\w+\.wikipedia\.org|(?:www\.)?gov\.uk)$/;
const TENANT_PREFIX =
  /^(?:view|site|a|company|school|showcase|in|pages|groups|people|p|channel|user|c|profile|wiki|government\/organisations)\//;
/** Hosts that give each customer a subdomain, and that the public suffix list leaves out. */
const SUBDOMAIN_TENANTS =
  /^(?:wordpress|substack|tumblr|medium|weebly|squarespace|typepad|jimdo|jimdofree|jimdosite|over-blog|nationbuilder|godaddysites|mystrikingly|beehiiv|prezly|mynewsdesk)\.com$|^(?:ghost\.io|wildapricot\.org|free\.fr|webnode\.\w+)$/;

/** Equal for two addresses of one organisation: its registered domain, or its corner of a shared host. */
export const siteKey = oncePerText((address: string): string | null => {
  const url = URL.parse(address);
  if (!url?.hostname) return null;
  const host = bareHost(url.hostname);
  const domain = getDomain(host, {allowPrivateDomains: true});
  const parts = url.pathname.toLowerCase().split('/').filter(Boolean);
  if (PATH_TENANTS.test(host)) {
    const tenant =
      parts[0] === 'profile.php'
        ? url.searchParams.get('id')
        : parts.join('/').replace(TENANT_PREFIX, '').split('/')[0];
    return `${domain ?? host}/${tenant}`;
  }
  const home = parts[0]?.startsWith('~') ? `/${parts[0]}` : '';
  // Without a domain (an IP address, "localhost") only the port tells two sites apart.
  if (!domain) return bareHost(url.host) + home;
  const depth = domain.split('.').length + (SUBDOMAIN_TENANTS.test(domain) ? 1 : 0);
  return host.split('.').slice(-depth).join('.') + home;
});

/** True when `url` is on the organisation's site, subdomains included. */
export function isOwnSite(url: string, website: string): boolean {
  const key = siteKey(url);
  return key !== null && key === siteKey(website);
}
