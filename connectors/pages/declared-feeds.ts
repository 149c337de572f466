import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {oncePer} from '../../zero-schema/core/remember.ts';
import {attributes, named} from './elements.ts';
import {type Page, resolveUrl} from './load-page.ts';
import {isOwnSite} from './own-site.ts';
import {pageLinks} from './page-links.ts';

const FEED_TYPE = /^application\/(?:(?:rss|atom|rdf)\+xml|feed\+json)/i;
const FEED_ADDRESS =
  /(?:\/(?:feed|rss2?|atom)(?:\/|\.xml|\.php)?|\.rss|\.atom|(?:rss|feed|atom)[\w/-]*\.xml)(?:$|\?)|[?&](?:feed|format|type)=(?:rss|atom|feed)/i;
const COMMENTS =
  /\/comments\/|comments-rss|\bcomments? (?:feed|rss)|kommentar-?feed|commentaires|comentarios|commenti/i;

/** The feeds that a page declares, then those it links to. Comment feeds are left out. */
export const declaredFeeds = oncePer((page: Page): string[] => {
  const declared = named(page, 'link')
    .filter(
      ({attribs}) => FEED_TYPE.test(attribs.type?.trim() ?? '') && !COMMENTS.test(`${attribs.href} ${attribs.title}`),
    )
    .flatMap(({attribs}) => resolveUrl(attribs.href?.replace(/^feed:(?=http|\/\/)/, ''), page.url) ?? []);
  const linked = pageLinks(page)
    .map(({url}) => url)
    .filter(
      url =>
        /^https?:\/\/feeds2?\.feedburner\.com\/./.test(url) || (FEED_ADDRESS.test(url) && isOwnSite(url, page.address)),
    )
    .filter(url => !COMMENTS.test(url));
  return [...Map.groupBy([...declared, ...linked], urlKey).values()].flatMap(same => same.slice(0, 1)).slice(0, 20);
});

export const wordpressApi = (page: Page): string | null =>
  resolveUrl(attributes(page, 'link', 'href', ({rel}) => rel?.toLowerCase() === 'https://api.w.org/')[0], page.url);
