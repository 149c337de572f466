import type {JsonObject} from '../../../zero-schema/core/json.ts';
import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {looksLikePost} from '../../pages/article-url.ts';
import {declaredFeeds} from '../../pages/declared-feeds.ts';
import {isDocument, listedPosts} from '../../pages/listed-posts.ts';
import {clip, languageOf, mainText, type Page} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {ago, daysSince, readDate} from '../../pages/read-date.ts';
import {isSamePage, nonsenseUrl} from '../../pages/soft-404.ts';
import {pathSegments} from '../../pages/words.ts';
import type {Candidate} from './index-candidates.ts';
import {crawl, followForwards, isSameAddress, openPage, pageKey, type Steps, type Unopened} from './open-page.ts';

export type Checked = Candidate & {excerpt?: string; details: JsonObject & {verified: boolean; datedPosts?: number}};
/** What one fire knows while it checks candidates. */
export type Visit = {home: Page; now: Date; notes: string[]; probes: Map<string, Page | undefined>};
export type Confirmation = {item: Checked; page?: Page} | null;

const PROBE = 'a nonsense path, to compare';
const MOST_IF_UNSEEN = 69;
export const PREVIEW_LENGTH = 1200;

const unverified = (
  {isInferred, ...candidate}: Candidate,
  why: string,
  confidence: number,
  waits: boolean,
): Checked => ({
  ...candidate,
  confidence: waits ? Math.min(confidence, MOST_IF_UNSEEN) : confidence,
  reasons: [...candidate.reasons, `unverified: ${why}`],
  details: {verified: false, ...(waits && {waitsForPerson: true})},
});

/** A site that turns robots away still links to the page. With no link either, nothing shows that it exists. */
export const refused = (candidate: Candidate, {cause, why}: Unopened): Checked =>
  unverified(
    candidate,
    why,
    candidate.confidence - (cause === 'dns' ? 25 : 0),
    cause === 'dns' || candidate.isInferred === true,
  );

export const unopened = (candidate: Candidate, why = 'not opened'): Checked =>
  unverified(candidate, why, candidate.confidence - 12, true);

type Listing = {dates: string[]; posts: number; documents: number};

function listingOf(page: Page, now: Date): Listing {
  const posts = listedPosts(page);
  const linked = posts.flatMap(({publishedAt}) => publishedAt ?? []);
  // Some news pages print each post in full, or link to coverage elsewhere, so their dates stand without own links.
  const language = languageOf(page);
  const lines = linked.length < 2 ? mainText(page).split('\n') : [];
  const printed = lines.flatMap(line => readDate(line.slice(0, 80), {language}) ?? []);
  const dates = new Set(printed).size > 2 ? printed : linked;
  return {
    // Dates still to come belong to events.
    dates: dates.filter(date => daysSince(date, now) >= -1).sort(),
    posts: posts.length,
    documents: posts.filter(({url}) => isDocument(url)).length,
  };
}

/** The confidence that a page's content earns, and the words for it. */
function weigh(prior: number, {dates, posts, documents}: Listing, now: Date): [number, string] {
  const newest = dates.at(-1);
  if (newest) {
    const age = daysSince(newest, now);
    const gain = dates.length > 2 ? 0.55 : dates.length === 2 ? 0.3 : 0;
    const staleness = age > 1095 ? 22 : age > 365 ? 13 : age > 180 ? 3 : 0;
    const earned = prior + (98 - prior) * gain * Math.min(1, prior / 60) - staleness;
    return [earned, `lists ${counted(dates.length, 'dated post')}, newest ${ago(age)}`];
  }
  if (documents > posts / 2) return [Math.min(prior - 8, 55), 'mostly PDFs, no dates'];
  if (posts > 1) return [prior - (posts > 3 ? 2 : 6), `lists ${posts} posts, no dates`];
  return [Math.min(prior - 15, 60), 'no posts seen on it'];
}

/** Asks for an address that cannot exist, once a folder, to learn what this site's missing pages look like. */
function* matchesNonsense(page: Page, {probes, now}: Visit): Steps<string | null> {
  const url = nonsenseUrl(page.address);
  if (!probes.has(url)) {
    const reply = yield crawl(url, PROBE);
    // A site that admits the page is missing needs no comparing.
    probes.set(url, reply.ok && reply.status < 300 ? (yield* followForwards(reply, PROBE, now)).page : undefined);
  }
  const probe = probes.get(url);
  // Some sites send every unknown address to a real page, which may be this one.
  return probe && !isSameAddress(probe.address, page.address) && isSamePage(page, probe) ? url : null;
}

/** Opens a candidate. Null means that it was dropped, and the visit's notes say why. */
export function* confirmIndex(candidate: Candidate, visit: Visit): Steps<Confirmation> {
  const {home, now, notes} = visit;
  const brief = (url: string): string =>
    new URL(url).host === new URL(home.address).host ? url.slice(new URL(url).origin.length) : shortUrl(url);
  const drop = (why: string): null => {
    notes.push(`${brief(candidate.url)} dropped: ${why}`);
    return null;
  };
  const opened = yield* openPage(candidate.url, 'likely page', now);
  if (!opened.ok) {
    if (opened.cause === 'gone') return drop(opened.why);
    notes.push(`${brief(candidate.url)} kept unverified: ${opened.why}`);
    return {item: refused(candidate, opened)};
  }

  const {page} = opened;
  const moved = !isSameAddress(page.address, candidate.url);
  if (moved && [home.address, new URL('/', home.address).href].some(url => isSameAddress(url, page.address)))
    return drop('redirects to the homepage (soft 404)');
  if (moved && looksLikePost(page.address) && !looksLikePost(candidate.url) && !isOwnSite(page.address, candidate.url))
    return drop(`redirects to a page of another site, ${shortUrl(page.address)}`);
  if (!isSameAddress(page.address, home.address) && isSamePage(page, home))
    return drop('same page as the homepage (soft 404)');
  const listing = listingOf(page, now);
  const twin = isSameAddress(page.address, new URL('/', page.address).href)
    ? null
    : yield* matchesNonsense(page, visit);
  // A section that shows its list for any address under it still lists posts.
  const isCatchAll = twin && listing.dates.length > 2 && pathSegments(new URL(twin)).length > 1;
  if (twin && !isCatchAll) return drop(`same page as a nonsense path, ${brief(twin)} (soft 404)`);

  const [earned, finding] = weigh(candidate.confidence, listing, now);
  const known = new Set(declaredFeeds(home).map(pageKey));
  const feed = declaredFeeds(page).find(
    url => !known.has(pageKey(url)) || pageKey(url).startsWith(pageKey(page.address)),
  );
  const hasFeed = feed !== undefined || candidate.reasons.includes('has a feed');
  const item = {
    url: moved && isOwnSite(page.address, candidate.url) && !looksLikePost(page.address) ? page.address : candidate.url,
    title: candidate.title,
    excerpt: clip(mainText(page), PREVIEW_LENGTH),
    confidence: Math.min(99, Math.round(earned + (feed ? 2 : 0) - (twin ? 15 : 0))),
    reasons: [
      ...candidate.reasons.filter(reason => !/^has a feed|^the homepage links/.test(reason)),
      finding,
      ...(hasFeed ? ['has a feed'] : []),
    ],
    details: {verified: true, datedPosts: listing.dates.length, newestPostAt: listing.dates.at(-1), feed},
  };
  return {item, page};
}
