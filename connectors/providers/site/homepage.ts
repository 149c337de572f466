import {getSubdomain} from 'tldts';
import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {oncePerAnd} from '../../../zero-schema/core/remember.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Interpretation} from '../../connector.ts';
import {bestPerPlatform, ownProfiles} from '../../extractors/profiles/own-profiles.ts';
import {declaredFeeds, wordpressApi} from '../../pages/declared-feeds.ts';
import type {Page} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {type Opened, openPage, type Steps, type Unopened} from './open-page.ts';

const UNREACHED: FailureCause[] = ['dns', 'tls', 'connection'];
const TRY_SEARCH = 'Try a search connector, or open the site and paste the link.';
const MEND = 'Check the website cell for a slip, or find the new address with the Website pack.';
const ADVICE: Partial<Record<FailureCause, string>> = {
  blocked: `The site turns robots away. ${TRY_SEARCH}`,
  robots: `The site’s robots.txt asks robots to stay out. ${TRY_SEARCH}`,
  throttled: 'The site asked for a pause. Fire again later.',
  unreadable: TRY_SEARCH,
  'too-large': TRY_SEARCH,
  'redirect-loop': TRY_SEARCH,
  tls: `The site’s certificate is faulty. ${TRY_SEARCH}`,
  dns: MEND,
  gone: MEND,
  'refused-address': 'Correct the website, or ask the operator to allow this host in WINNOW_ALLOW_HOSTS.',
};

/** The other spellings under which a site often answers when the typed one does not. */
function twins(website: string, cause: FailureCause): string[] {
  const [other, plain] = [new URL(website), new URL(website)];
  const subdomain = getSubdomain(other.hostname, {allowPrivateDomains: true});
  if (subdomain === 'www') other.hostname = other.hostname.slice(4);
  else if (subdomain === '') other.hostname = `www.${other.hostname}`;
  if (cause !== 'dns' && !plain.port) plain.protocol = plain.protocol === 'https:' ? 'http:' : 'https:';
  return [other.href, plain.href].filter(twin => twin !== new URL(website).href);
}

export function* openHomepage(website: string, now: Date, notes: string[]): Steps<Opened> {
  const opened = yield* openPage(website, 'homepage', now);
  if (opened.ok) return opened;
  const root = new URL('/', website).href;
  const lostPath = opened.cause === 'gone' && root !== new URL(website).href && isOwnSite(root, website);
  const others = UNREACHED.includes(opened.cause) ? twins(website, opened.cause) : lostPath ? [root] : [];
  for (const other of others) {
    const second = yield* openPage(other, 'homepage, another spelling', now);
    if (!second.ok && UNREACHED.includes(second.cause)) continue;
    notes.push(`${website} ${opened.why}; read ${other} instead`);
    return second;
  }
  return opened;
}

export function failure(address: string, {cause, why, retryAfterSeconds}: Unopened): Interpretation {
  return {
    outcome: cause === 'throttled' ? 'rate_limited' : 'error',
    reason: `${shortUrl(address)} ${why}.`,
    items: [],
    cause,
    advice: ADVICE[cause] ?? 'The site may be down. Fire again later, or check the website cell.',
    ...(retryAfterSeconds !== undefined && {retryAfterSeconds}),
  };
}

export type SiteFacts = JsonObject & {
  feeds: string[];
  socials: Record<string, string>;
  wordpressApi?: string;
  finalUrl: string;
};

export const siteFacts = oncePerAnd((page: Page, name: string): SiteFacts => {
  const api = wordpressApi(page);
  return {
    feeds: declaredFeeds(page),
    socials: bestPerPlatform(ownProfiles(page, name)),
    ...(api && {wordpressApi: api}),
    finalUrl: page.address,
  };
});
