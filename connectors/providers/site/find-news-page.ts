import {counted} from '../../../zero-schema/core/words.ts';
import type {ConnectorInput, Interpretation} from '../../connector.ts';
import {isDocument, listedPosts} from '../../pages/listed-posts.ts';
import {clip, mainText, type Page, pageTitle} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {pageLinks} from '../../pages/page-links.ts';
import {ago, daysSince} from '../../pages/read-date.ts';
import {type Checked, confirmIndex, PREVIEW_LENGTH, unopened, type Visit} from './confirm-index.ts';
import {type Candidate, indexCandidates, OFFERED_FROM} from './index-candidates.ts';
import {isSameAddress, openPage, pageKey, type Steps} from './open-page.ts';
import {sitemapCandidates} from './sitemap.ts';

/** How many candidates are opened in one round, in all, and offered. */
const ROUND = 3;
const MOST_OPENED = 7;
export const MOST_OFFERED = 5;
/** With nothing this good, the homepage has given little. */
const ENOUGH = 62;

type Search = Visit & {name: string; kept: Checked[]; tried: Set<string>};

const best = ({kept}: Search): number => Math.max(0, ...kept.map(({confidence}) => confidence));

/** Opens candidates until a round's worth have stood, and returns the lists that empty hub pages lead on to. */
function* check(candidates: Candidate[], search: Search): Steps<Candidate[]> {
  const onward: Candidate[] = [];
  let stood = 0;
  for (const candidate of candidates) {
    if (stood === ROUND || search.tried.size === MOST_OPENED) break;
    if (search.tried.has(pageKey(candidate.url))) continue;
    search.tried.add(pageKey(candidate.url));
    const confirmation = yield* confirmIndex(candidate, search);
    if (!confirmation) continue;
    const {item, page} = confirmation;
    if (search.kept.some(({url}) => isSameAddress(url, item.url))) continue;
    search.kept.push(item);
    stood++;
    if (page && !item.details.datedPosts) onward.push(...linkedFrom(page, item.title, search));
  }
  return onward;
}

const linkedFrom = (page: Page, title: string, {name, home}: Search): Candidate[] =>
  indexCandidates(page, name)
    .filter(({url}) => isOwnSite(url, home.address))
    .map(each => ({...each, confidence: each.confidence - 5, reasons: [`Linked from “${title}”`]}));

/** A front door, such as a choice of language, has the real homepage behind it. */
function* behindTheDoor(search: Search): Steps<Candidate[]> {
  const {home, now} = search;
  const own = pageLinks(home).filter(({url}) => isOwnSite(url, home.address) && !isSameAddress(url, home.address));
  const doors = own.filter(({url}) =>
    /^\/(?:[a-z]{2}(?:-[a-z]{2})?|home|start|accueil)(?:\/|\.\w+)?$/i.test(new URL(url).pathname),
  );
  const door = own.length <= 12 ? (doors.find(({url}) => /\/en\b/.test(new URL(url).pathname)) ?? doors[0]) : undefined;
  const opened = door && (yield* openPage(door.url, 'the page behind the front door', now));
  return opened?.ok ? linkedFrom(opened.page, door?.text || 'the entrance', search) : [];
}

/** Some small sites have no news page because the homepage is one. */
function homeAsIndex({home, now}: Search): Checked[] {
  const posts = listedPosts(home).filter(({url}) => !isDocument(url));
  const dates = posts
    .flatMap(({publishedAt}) => publishedAt ?? [])
    .filter(date => daysSince(date, now) >= 0)
    .sort();
  const newest = dates.at(-1);
  if (!newest || dates.length < 3) return [];
  const reasons = ['The homepage itself', `lists ${dates.length} dated posts, newest ${ago(daysSince(newest, now))}`];
  const details = {verified: true, datedPosts: dates.length, newestPostAt: newest};
  return [
    {
      url: home.address,
      title: pageTitle(home) || 'Homepage',
      excerpt: clip(mainText(home), PREVIEW_LENGTH),
      confidence: 50,
      reasons,
      details,
    },
  ];
}

export function* findNewsPage(home: Page, {name, now}: ConnectorInput): Steps<Interpretation> {
  const search: Search = {home, now, name, notes: [], probes: new Map(), kept: [], tried: new Set()};
  const candidates = indexCandidates(home, name);
  const onward = yield* check(candidates, search);
  if (best(search) < ENOUGH) yield* check([...onward, ...candidates], search);
  if (best(search) < ENOUGH) yield* check(yield* behindTheDoor(search), search);
  if (best(search) < ENOUGH) yield* check(yield* sitemapCandidates(home.address, name, search.notes), search);
  if (best(search) < ENOUGH) search.kept.push(...homeAsIndex(search));

  const spare = candidates
    .filter(({url}) => !search.tried.has(pageKey(url)) && !search.kept.some(kept => isSameAddress(kept.url, url)))
    .map(candidate => unopened(candidate))
    .filter(({confidence}) => confidence >= OFFERED_FROM);
  const items = [...search.kept, ...spare].sort((a, b) => b.confidence - a.confidence).slice(0, MOST_OFFERED);
  const tally = `${counted(pageLinks(home).length, 'link')} read, ${search.tried.size} checked, ${items.length} kept`;
  return items.length
    ? {outcome: 'found', reason: `${tally}.`, items, notes: search.notes}
    : {outcome: 'not_found', reason: `No news page: ${tally}.`, items, notes: search.notes};
}
