import {urlKey} from '../../../zero-schema/core/links/url-key.ts';
import {notFound} from '../html.ts';
import {reviewArticle, SOURCE_PAGES, type SourcePage} from '../source-pages.ts';

const TIMESTAMP = '20240315090000';
/** The page that is merely missing was never archived. */
const ARCHIVED = [SOURCE_PAGES.gone, SOURCE_PAGES.redirectsHome, SOURCE_PAGES.parked, SOURCE_PAGES.accessible];

const archived = (address: string): SourcePage | undefined =>
  ARCHIVED.find(({url}) => urlKey(url) === urlKey(address.replace(/^(?:https?:\/\/)?/, 'https://')));

export function waybackAvailable(query: URLSearchParams, base: string): Response {
  const url = query.get('url') ?? '';
  const source = archived(url);
  const closest = source && {
    status: '200',
    available: true,
    url: `${base}/web/${TIMESTAMP}/${source.url}`,
    timestamp: TIMESTAMP,
  };
  return Response.json({url, archived_snapshots: {closest}});
}

export function waybackCopy(url: URL): Response {
  const source = archived(/^\/web\/\w+\/(.+)/.exec(url.pathname)?.[1] ?? '');
  return source ? reviewArticle(source.title) : notFound();
}
