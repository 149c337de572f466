import {bareHost} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {parseProfile} from '../../extractors/profiles/profile-url.ts';
import {looksLikePost, navigationReason} from '../../pages/article-url.ts';
import {declaredFeeds} from '../../pages/declared-feeds.ts';
import {descendants} from '../../pages/elements.ts';
import {isReadMore, listedPosts} from '../../pages/listed-posts.ts';
import {clip, isElement, type Page, squash, textOf} from '../../pages/load-page.ts';
import {nameFit, siteLabel} from '../../pages/name-fit.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {ancestors, type PageLink, pageLinks, withoutFragment} from '../../pages/page-links.ts';
import {isSectionName} from '../../pages/section-words.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';
import {scoreIndexLink} from './index-signals.ts';
import {isSameAddress, pageKey} from './open-page.ts';
import {busyFolders, postsByFolder} from './post-folders.ts';

export type Candidate = {
  url: string;
  title: string;
  confidence: number;
  reasons: string[];
  /** No link leads to it: it is known only from the addresses of posts or a feed. */
  isInferred?: true;
};
type Mention = {url: string; title: string; score: number; reason: string};

/** Below this a link is not worth a person's glance. */
export const OFFERED_FROM = 30;
const PLACES = {
  menu: [8, 'In the main menu'],
  footer: [5, 'In the footer'],
  body: [0, 'Linked from the homepage'],
} as const;
const SEE_ALL = phrases(
  'all, more, archive, alle, mehr, tout, toutes, tous, plus, todas, todo, más, tutte, tutti, meer, alla, flere, kaikki, wszystkie, více, все, всі',
);
const BLOG_HOST =
  /(?:^|\.)(?:medium|substack|wordpress|blogspot|tumblr|typepad|wixsite|mynewsdesk|prezly)\.com$|\.ghost\.io$/;

const pointsOn = ({place, text}: PageLink): boolean =>
  place === 'body' && (isReadMore(text) || (text.length < 25 && SEE_ALL.test(fold(text))));

/** The heading of the block that a link such as "See all" closes. */
function headingOver({element}: PageLink): string {
  const headings = ancestors(element)
    .take(5)
    .map(above => textOf(descendants(above).find(({name}) => /^h[1-4]$/.test(name))));
  return headings.find(Boolean) ?? '';
}

function linkMention(link: PageLink, name: string): Mention {
  const url = withoutFragment(link.url);
  // A menu entry may break its name over two lines, or carry a description under it.
  const title = squash(link.text.length <= 30 ? link.text : (link.text.split('\n')[0] ?? ''));
  const [bonus, reason] = PLACES[link.place];
  const plain = {url, title, score: scoreIndexLink({url, text: title, name}).score, reason};
  const isHeading = isElement(link.element.parent) && /^h\d$/.test(link.element.parent.name);

  const heading = pointsOn(link) && !looksLikePost(url) ? headingOver(link) : '';
  const headed = heading ? scoreIndexLink({url, text: heading, name}).score : 0;
  if (headed > plain.score)
    return {url, title: heading, score: headed - 3, reason: `Under the heading “${clip(heading, 40)}”`};
  if (isHeading && link.place === 'body')
    return {...plain, score: plain.score && plain.score + 3, reason: 'A heading on the homepage'};
  return {...plain, score: plain.score && plain.score + bonus};
}

/** A list can have any name. What gives it away is that the page's dated posts lie under it. */
function unnamedLists(page: Page): Mention[] {
  const dated = listedPosts(page).flatMap(({url, publishedAt}) => (publishedAt ? [url] : []));
  return busyFolders(dated, 2).map(({url}) => {
    const link = pageLinks(page).find(each => each.text && isSameAddress(each.url, url));
    const title = link && pointsOn(link) ? headingOver(link) : (link?.text ?? '');
    return {
      url: withoutFragment(link?.url ?? url),
      title: squash(title),
      score: link ? 56 : 40,
      reason: 'Holds the homepage’s dated posts',
    };
  });
}

/** What it costs a candidate to be away from the homepage's host, or null when it is somebody else's. */
function distance(url: string, {address}: Page, name: string): number | null {
  const [host, home] = [bareHost(new URL(url).hostname), bareHost(new URL(address).hostname)];
  const fits = (label: string): boolean => nameFit(label, {name, website: address}) >= 0.55;
  if (!isOwnSite(url, address)) {
    if (parseProfile(url)) return null;
    if (fits(siteLabel(url))) return 12;
    return BLOG_HOST.test(host) ? 22 : null;
  }
  if (host === home) return 0;
  const label = host.split('.')[0] ?? '';
  if (host.endsWith(`.${home}`)) return isSectionName(label) || fits(label) ? 0 : 7;
  // A department's site links to its university's news too.
  return host.endsWith(home.slice(home.indexOf('.'))) && isSectionName(label) && /^(?:ww|en\.|home\.)/.test(home)
    ? 0
    : 22;
}

export const titleFromAddress = (address: string): string => {
  const url = new URL(address);
  const words = (pathSegments(url).at(-1) ?? url.hostname).replace(/[-_]+/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
};

const feedFolder = (feed: string): string =>
  feed.replace(/(?:\/(?:feed|rss|atom|index)(?:\.\w+|\/)?|\.(?:rss|atom|xml))?(?:\?.*)?$/, '');

/** The lists of news that one page points to, best first, before any has been opened. */
export function indexCandidates(page: Page, name: string): Candidate[] {
  const links = pageLinks(page);
  const folders = postsByFolder(links.map(({url}) => url));
  const feeds = declaredFeeds(page).map(feedFolder);
  const implied = (url: string, penalty: number, reason: string): Mention => ({
    url,
    title: '',
    score: scoreIndexLink({url, text: '', name}).score - penalty,
    reason,
  });
  const mentions = [
    ...links.map(link => linkMention(link, name)),
    ...[...folders.values()].map(({url}) => implied(url, 12, 'Where its posts are kept')),
    ...feeds.map(url => implied(url, 8, 'Named by its feed')),
    ...unnamedLists(page),
  ];
  const corner = pageKey(page.address);

  const candidates = [...Map.groupBy(mentions, ({url}) => pageKey(url))].flatMap(([key, group]) => {
    const [best] = group.sort((a, b) => b.score - a.score);
    const away = best && best.score > 0 ? distance(best.url, page, name) : null;
    if (!best || away === null) return [];
    const isHome =
      new URL(best.url).pathname === '/' &&
      !new URL(best.url).search &&
      new URL(best.url).host === new URL(page.address).host;
    if ((isHome || isSameAddress(best.url, page.address)) && scoreIndexLink({url: best.url, text: ''}).score === 0)
      return [];
    const linked = group.filter(({title, score}) => title && score > 0);
    const reasons = [best.reason];
    let confidence =
      best.score - away + 3 * Math.min(2, Math.max(0, new Set(linked.map(({reason}) => reason)).size - 1));
    const posts = folders.get(key)?.count ?? 0;
    if (posts > 0) confidence += Math.min(8, 2 + 2 * posts);
    if (posts > 1) reasons.push(`the homepage links to ${counted(posts, 'post')} under it`);
    if (feeds.some(feed => pageKey(feed) === key)) {
      confidence += 4;
      reasons.push('has a feed');
    }
    if (corner.includes('/') && key.startsWith(`${corner}/`)) confidence += 8;
    if (!isOwnSite(best.url, page.address)) reasons.push('on another host');
    if (navigationReason(best.url) === 'a category page') confidence -= 2;
    const title = clip(linked[0]?.title ?? titleFromAddress(best.url), 80);
    const isLinked = links.some(({url}) => pageKey(withoutFragment(url)) === key);
    return [{url: best.url, title, confidence, reasons, ...(!isLinked && {isInferred: true as const})}];
  });
  return ranked(candidates).map(each => ({...each, confidence: eased(each.confidence)}));
}

/** Evidence from one page never adds up to certainty: the top of the scale is for pages that were opened. */
const eased = (score: number): number => Math.round(score > 84 ? Math.min(93, 84 + (score - 84) / 2.5) : score);

export const ranked = <Each extends {confidence: number}>(all: Each[]): Each[] =>
  all.filter(({confidence}) => confidence >= OFFERED_FROM).sort((a, b) => b.confidence - a.confidence);
