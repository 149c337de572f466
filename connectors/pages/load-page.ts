import {type CheerioAPI, load, loadBuffer} from 'cheerio';
import {adapter} from 'parse5-htmlparser2-tree-adapter';
import {oncePer} from '../../zero-schema/remember.ts';
import type {HttpReply} from '../connector.ts';
import {attributes, elementsOf, isElement, named, type PageElement, type PageNode} from './elements.ts';

export type Page = {
  $: CheerioAPI;
  /** What relative links resolve against: the page's <base>, else its address. */
  url: string;
  /** Where the page was read from. */
  address: string;
};
export {isElement, type PageElement, type PageNode};

const UNEVEN_SPACE = /\s{2,}|[^\S ]/g;
const UNSEEN = /^(?:script|style|noscript|template|svg|head|iframe|select|object)$/;
const BLOCK =
  /^(?:p|div|br|hr|li|ul|ol|dd|dt|tr|h[1-6]|section|article|header|footer|nav|main|aside|figcaption|blockquote|pre|form|time)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|page|main|global)[-_]?)?(?:footer|nav|navbar|navigation|menu|sidebar|breadcrumbs?|masthead)(?:\s|$)|cookie|consent|skip-(?:link|to)/i;

/** The parser's work grows with the square of the depth, and no real page comes near this. */
export const MAX_PAGE_DEPTH = 1000;

/** A page that nests too deeply is read as far as that point. */
function parse(body: Uint8Array, charset: string | undefined): CheerioAPI {
  const document = adapter.createDocument();
  let depth = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    createDocument: () => document,
    onItemPop: () => depth--,
    onItemPush() {
      if (++depth > MAX_PAGE_DEPTH) throw new RangeError('The page nests too deeply.');
    },
  };
  try {
    const encoding = {transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8'};
    return loadBuffer(Buffer.from(body), {encoding, treeAdapter});
  } catch (error) {
    if (depth <= MAX_PAGE_DEPTH) throw error;
    return load(document);
  }
}

export function loadPage(reply: Pick<HttpReply, 'body' | 'headers' | 'url'>): Page {
  const $ = parse(reply.body, /charset=["']?([\w-]+)/i.exec(reply.headers['content-type'] ?? '')?.[1]);
  const page = {$, url: reply.url, address: reply.url};
  page.url = resolveUrl(attributes(page, 'base', 'href')[0], reply.url) ?? reply.url;
  return page;
}

/** The full address of a link, or null when it is not http(s). */
export function resolveUrl(href: string | undefined, base: string): string | null {
  const url = href === undefined ? null : URL.parse(href.trim(), base);
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

export const squash = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(UNEVEN_SPACE, ' ')
    .trim();

export const pageTitle = oncePer((page: Page): string => {
  const title = named(page, 'title').find(each => page.$(each).closest('svg').length === 0);
  const stated = attributes(page, 'meta', 'content', ({property}) => property === 'og:title');
  return squash(page.$(title).text() || (stated[0] ?? ''));
});

/** The text under a node, a line per block. */
export function textOf(root: PageNode | undefined, skip?: (element: PageElement) => boolean): string {
  const parts: string[] = [];
  const pending: (PageNode | string)[] = root ? [root] : [];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') parts.push(node);
    else if (node.nodeType === 3) parts.push(node.data.replace(UNEVEN_SPACE, ' '));
    else if (isElement(node) && !UNSEEN.test(node.name) && (node === root || !skip?.(node))) {
      const gap = BLOCK.test(node.name) ? '\n' : /^(?:td|th|a|button)$/.test(node.name) ? ' ' : '';
      if (gap) {
        parts.push(gap);
        pending.push(gap);
      }
      for (let child = node.lastChild; child; child = child.prev) pending.push(child);
    }
  }
  return parts
    .join('')
    .replace(/\p{Cf}/gu, '')
    .replace(/ {2,}/g, ' ')
    .replace(/ ?\n[ \n]*/g, '\n')
    .trim();
}

/** Menus, footers and banners: what every page of a site repeats. */
export function isFurniture({name, attribs, parent}: PageElement): boolean {
  if (/^(?:nav|aside|dialog)$/.test(name)) return true;
  if (/^(?:navigation|banner|contentinfo|dialog)$/.test(attribs.role ?? '')) return true;
  if (name === 'header' || name === 'footer') {
    if (/entry|post|card|teaser|article|item/i.test(attribs.class ?? '')) return false;
    for (let above = parent; isElement(above); above = above.parent) {
      if (/^(?:article|main|section|li|a)$/.test(above.name)) return false;
    }
    return true;
  }
  return (
    !/^(?:html|body|main|article)$/.test(name) && FURNITURE_NAME.test(`${attribs.id ?? ''} ${attribs.class ?? ''}`)
  );
}

/** Everything a visitor reads, a line per block. */
export const visibleText = oncePer((page: Page): string => textOf(named(page, 'body')[0]));

export const languageOf = (page: Page): string | undefined => attributes(page, 'html', 'lang')[0];

/** The page's own text, without menus and footers. */
export const mainText = oncePer((page: Page): string => {
  const main = elementsOf(page).find(({name, attribs}) => name === 'main' || attribs.role === 'main');
  return textOf(main, isFurniture) || textOf(named(page, 'body')[0], isFurniture) || visibleText(page);
});

/** Cuts at a word, marking the cut. */
export const clip = (text: string, limit: number): string =>
  text.length <= limit
    ? text
    : `${text
        .slice(0, limit)
        .replace(/\s+\S{0,30}$/, '')
        .toWellFormed()}…`;
