import {looksLikePost, navigationReason} from '../../pages/article-url.ts';
import {fold, phrases} from '../../pages/words.ts';
import {pageKey} from './open-page.ts';

export type Folder = {url: string; count: number};

/** Folders that hold many pages, even dated ones, that are not news. */
const OTHER_CONTENT = phrases(`event*, calendar, agenda, meeting*, webinar*, veranstaltung*, termin*, evenement*, job*,
  career*, vacanc*, product*, produkt*, shop, collections, course*, service*, grant*, project*, projekt*, program*, docs,
  document*, files, uploads, download*, media, assets, sites, wp content, about, help, support, people, team, node`);

/** The pages that an address lies under, stopping at dates. */
function foldersOver(address: string): string[] {
  const url = new URL(address);
  const parts = url.pathname.split('/').filter(Boolean).slice(0, -1);
  const dated = parts.findIndex(part => /^\d+$/.test(part));
  const slash = url.pathname.endsWith('/') ? '/' : '';
  const kept = dated < 0 ? parts : parts.slice(0, dated);
  return [`${url.origin}/`, ...kept.map((_, at) => `${url.origin}/${kept.slice(0, at + 1).join('/')}${slash}`)];
}

/** How many different posts lie under each folder, by its `pageKey`. */
export function postsByFolder(addresses: string[]): Map<string, Folder> {
  const posts = new Map(addresses.filter(looksLikePost).map(url => [pageKey(url), url]));
  const folders = Map.groupBy([...posts.values()].flatMap(foldersOver), pageKey);
  return new Map([...folders].map(([key, urls]) => [key, {url: urls[0] ?? '', count: urls.length}]));
}

/** Folders that hold several posts directly, and so may be a news page with a name of its own. */
export function busyFolders(posts: string[], least: number): Folder[] {
  const parents = [...new Set(posts)].flatMap(post => foldersOver(post).slice(-1));
  return [...Map.groupBy(parents, pageKey).values()]
    .map(urls => ({url: urls[0] ?? '', count: urls.length}))
    .filter(
      ({url, count}) => count >= least && !navigationReason(url) && !OTHER_CONTENT.test(fold(new URL(url).pathname)),
    );
}
