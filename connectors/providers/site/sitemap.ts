import {gunzipSync} from 'node:zlib';
import {loadBuffer} from 'cheerio';
import robotsParser from 'robots-parser';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Reply} from '../../connector.ts';
import {looksLikePost} from '../../pages/article-url.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {type Candidate, ranked, titleFromAddress} from './index-candidates.ts';
import {scoreIndexLink} from './index-signals.ts';
import {crawl, pageKey, type Steps} from './open-page.ts';
import {busyFolders, postsByFolder} from './post-folders.ts';

const MOST_SITEMAPS = 4;
const MOST_ADDRESSES = 5000;
const MOST_BYTES = 20_000_000;

const bodyOf = (reply: Reply): Buffer | null => (reply.ok && reply.status === 200 ? Buffer.from(reply.body) : null);

/** A ".gz" sitemap is a compressed file, which the transport leaves as it is. */
function unzipped(body: Buffer): Buffer {
  try {
    return gunzipSync(body, {maxOutputLength: MOST_BYTES});
  } catch {
    return body;
  }
}

function readSitemap(body: Buffer): {pages: string[]; children: string[]} {
  const $ = loadBuffer(unzipped(body), {xml: true});
  const addresses = (parent: string): string[] =>
    $(`${parent} > loc`)
      .slice(0, MOST_ADDRESSES)
      .toArray()
      .map(loc => $(loc).text().trim())
      .filter(isWebUrl);
  return {pages: addresses('url'), children: addresses('sitemap')};
}

/** Sitemaps of pages hold the indexes, and sitemaps of posts show where posts are kept. */
const promise = (url: string): number =>
  [
    /page/i,
    /news|post|blog|press|article/i,
    /^(?!.*(?:tag|author|user|product|image|video|attachment))/i,
    /./,
  ].findIndex(pattern => pattern.test(new URL(url).pathname));

function* sitemapAddresses(home: string, notes: string[]): Steps<string[]> {
  const robotsUrl = new URL('/robots.txt', home).href;
  const robots = bodyOf(yield crawl(robotsUrl, 'robots.txt, for sitemaps'))?.toString() ?? '';
  const named = robotsParser(robotsUrl, robots)
    .getSitemaps()
    .flatMap(url => URL.parse(url, home)?.href ?? [])
    .filter(isWebUrl);
  const queue = new Set(named.length ? named.slice(0, 2) : [new URL('/sitemap.xml', home).href]);
  const pages: string[] = [];
  let read = 0;
  for (const url of queue) {
    if (read++ === MOST_SITEMAPS) break;
    const body = bodyOf(yield crawl(url, 'sitemap'));
    if (!body) continue;
    const sitemap = readSitemap(body);
    pages.push(...sitemap.pages.filter(page => isOwnSite(page, home)));
    for (const child of sitemap.children.sort((a, b) => promise(a) - promise(b))) queue.add(child);
  }
  notes.push(pages.length ? `${counted(pages.length, 'page')} read from the sitemap` : 'No sitemap could be read');
  return pages;
}

export function* sitemapCandidates(home: string, name: string, notes: string[]): Steps<Candidate[]> {
  const pages = yield* sitemapAddresses(home, notes);
  const folders = postsByFolder(pages);
  const listed = new Map(pages.map(url => [pageKey(url), url]));
  const all = new Map([...[...folders].map(([key, {url}]) => [key, url] as const), ...listed]);
  all.delete(pageKey(home));
  const busy = new Set(busyFolders(pages.filter(looksLikePost), 4).map(({url}) => pageKey(url)));
  return ranked(
    [...all].map(([key, url]) => {
      const posts = folders.get(key)?.count ?? 0;
      const score = scoreIndexLink({url, text: '', name}).score || (busy.has(key) ? 34 : 0);
      const confidence = score && score + Math.min(10, 2 * posts) - (listed.has(key) ? 2 : 14);
      return {
        url,
        title: titleFromAddress(url),
        confidence,
        reasons: [posts ? `In the sitemap, above ${counted(posts, 'post')}` : 'In the sitemap'],
        isInferred: true as const,
      };
    }),
  ).slice(0, 5);
}
