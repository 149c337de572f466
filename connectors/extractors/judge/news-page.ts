import {shortUrl, urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {FoundItem} from '../../connector.ts';
import {looksLikePost, navigationReason} from '../../pages/article-url.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {scoreIndexLink} from '../../providers/site/index-signals.ts';
import {drop, isKept, type Judge, type JudgedHit, scored} from './verdict.ts';

const LEAST_SCORE = 30;
/** A parent is inferred, not seen, so it stays below the confidence at which people accept in bulk. */
const MOST_FOR_A_PARENT = 75;

/** The folder that holds an article, without the dates and numbers in between. */
function parentOf(article: string): string {
  const {origin, pathname} = new URL(article);
  const folders = pathname.split('/').filter(Boolean).slice(0, -1);
  const numbered = folders.findIndex(folder => /^\d[\d-]*$/.test(folder));
  return [origin, ...(numbered < 0 ? folders : folders.slice(0, numbered)), ''].join('/');
}

/** Google News hides an article's address, and gives only that of its site. */
function visibleAddress({url, details}: FoundItem): string {
  return details?.unresolved && typeof details.publisherUrl === 'string' ? details.publisherUrl : url;
}

function asParent(url: string, articles: FoundItem[], name: string): FoundItem | undefined {
  const {score, reasons} = scoreIndexLink({url, text: '', name});
  const isNamed = score >= LEAST_SCORE;
  const areDated = articles.filter(({publishedAt}) => publishedAt).length >= 3;
  if (isNamed ? articles.length < 2 : !areDated || navigationReason(url) === 'a homepage') return undefined;
  const confidence = Math.min(MOST_FOR_A_PARENT, (isNamed ? score - 15 : 30) + 4 * Math.min(articles.length, 5));
  const excerpt = articles.slice(0, 3).map(({title}) => title);
  return scored({url, title: shortUrl(url), excerpt: excerpt.join(' · ')}, confidence, [
    `${counted(articles.length, 'article')} found under it`,
    ...reasons,
    'inferred, not opened',
  ]);
}

export const judgeNewsPage: Judge = (hits, {name, website}) => {
  if (!website) return hits.map(hit => drop(hit, 'with no website on the record to check against'));
  const verdicts: JudgedHit[] = [];
  const articles: FoundItem[] = [];
  for (const hit of hits) {
    const {score, reasons} = scoreIndexLink({url: hit.url, text: hit.title, name});
    if (!isOwnSite(visibleAddress(hit), website)) verdicts.push(drop(hit, 'on another site'));
    else if (hit.details?.unresolved) articles.push(hit);
    else if (score >= LEAST_SCORE) verdicts.push(scored(hit, score, ['on its own site', ...reasons]));
    else if (looksLikePost(hit.url) || (hit.publishedAt && !navigationReason(hit.url))) articles.push(hit);
    else verdicts.push(drop(hit, 'not a list of news'));
  }

  const folderKey = (hit: FoundItem): string => urlKey(parentOf(visibleAddress(hit)));
  for (const [key, siblings] of Map.groupBy(articles, folderKey)) {
    const seen = verdicts.filter(isKept).find(({url}) => urlKey(url) === key);
    const reasons = [...(seen?.reasons ?? []), `${counted(siblings.length, 'article')} found under it`];
    const parent = seen
      ? scored(seen, (seen.confidence ?? 0) + 3 * Math.min(siblings.length, 3), reasons)
      : asParent(parentOf(visibleAddress(siblings[0] as FoundItem)), siblings, name);
    const why = (hit: FoundItem): string =>
      hit.details?.unresolved ? 'whose address Google hides' : 'single articles';
    verdicts.push(...(parent ? [parent] : siblings.map(hit => drop(hit, why(hit)))));
  }
  return verdicts;
};
