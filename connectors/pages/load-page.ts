import {type CheerioAPI, load} from 'cheerio';
import {adapter} from 'parse5-htmlparser2-tree-adapter';
import {oncePer, oncePerText} from '../../zero-schema/core/remember.ts';
import type {HttpReply} from '../connector.ts';
import {replyText} from '../http/decode.ts';
import {attributes, elementsOf, isElement, named, type PageElement, type PageNode} from './elements.ts';

export type Page = {
  $: CheerioAPI;
  /** What relative links resolve against: the page's <base>, else its address. */
  url: string;
  /** Where the page was read from. */
  address: string;
  /** All of it, for finding the marks that walls and parking services leave in their scripts. */
  markup(): string;
};
export {isElement, type PageElement, type PageNode};

const UNSEEN = new Set('script style noscript template svg head iframe select object'.split(' '));
const BLOCKS = `p div br hr li ul ol dd dt tr h1 h2 h3 h4 h5 h6 section article header footer nav main
  aside figcaption blockquote pre form time address`;
/** What parts an element's text from its neighbours'. */
const GAPS = new Map([
  ...BLOCKS.split(/\s+/).map(name => [name, '\n'] as const),
  ...['td', 'th', 'a', 'button'].map(name => [name, ' '] as const),
]);
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|page|main|global)[-_]?)?(?:footer|nav|navbar|navigation|menu|sidebar|breadcrumbs?|masthead)(?:\s|$)|cookie|consent|skip-(?:link|to)/i;

/** The parser's work grows with the square of the depth, and no real page comes near this. */
export const MAX_PAGE_DEPTH = 1000;
/** Each takes about a kilobyte of memory. Large real pages have a fifth of this. */
const MAX_PAGE_ELEMENTS = 50_000;

/**
 * The parser adds to a text one letter at a time, and V8 keeps that as a chain of pieces until a letter is read. A batch
 * holds hundreds of pages, and every piece is work for the garbage collector.
 */
function flatten(text: string): void {
  text.charCodeAt(0);
}

/** A page that nests too deeply or has too many elements is read as far as that point. */
function parse(html: string): CheerioAPI {
  const document = adapter.createDocument();
  let depth = 0;
  let elements = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    createDocument: () => document,
    createElement(name, namespace, attributes) {
      if (++elements > MAX_PAGE_ELEMENTS) throw new RangeError('The page has too many elements.');
      for (const {value} of attributes) flatten(value);
      return adapter.createElement(name, namespace, attributes);
    },
    onItemPop(element) {
      depth--;
      for (const child of element.children) if (child.nodeType === 3) flatten(child.data);
    },
    onItemPush() {
      if (++depth > MAX_PAGE_DEPTH) throw new RangeError('The page nests too deeply.');
    },
  };
  try {
    return load(html, {treeAdapter});
  } catch (error) {
    if (depth <= MAX_PAGE_DEPTH && elements <= MAX_PAGE_ELEMENTS) throw error;
    return load(document);
  }
}

export const loadPage = (reply: Pick<HttpReply, 'body' | 'headers' | 'url'>): Page =>
  pageOf(replyText(reply), reply.url);

export function pageOf(html: string, address: string): Page {
  const $ = parse(html);
  const page = {$, url: address, address, markup: () => html};
  page.url = resolveUrl(attributes(page, 'base', 'href')[0], address) ?? address;
  return page;
}

/** The full address of a link, or null when it is not http(s). */
export function resolveUrl(href: string | undefined, base: string): string | null {
  const url = href === undefined ? null : URL.parse(href.trim(), base);
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

/** The test comes first because it is far quicker than the search, and most text fails it. */
const withoutInvisibles = (text: string): string => (/[\xad-\uffff]/.test(text) ? text.replace(/\p{Cf}/gu, '') : text);

export const squash = (text: string): string =>
  withoutInvisibles(text)
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();

export const pageTitle = oncePer((page: Page): string => {
  const title = named(page, 'title').find(each => page.$(each).closest('svg').length === 0);
  const stated = attributes(page, 'meta', 'content', ({property}) => property === 'og:title');
  return squash(page.$(title).text() || (stated[0] ?? ''));
});

/** Gives each text under a node to `take`, in order, and the gaps between elements, which have no node. */
export function walkText(
  root: PageNode | undefined,
  take: (text: string, node?: PageNode) => void,
  skip?: (element: PageElement) => boolean,
): void {
  const pending: (PageNode | string)[] = root ? [root] : [];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') take(node);
    else if (node.nodeType === 3) take(node.data.includes('\n') ? node.data.replaceAll('\n', ' ') : node.data, node);
    else if (isElement(node) && !UNSEEN.has(node.name) && (node === root || !skip?.(node))) {
      const gap = node === root ? undefined : GAPS.get(node.name);
      if (gap) {
        take(gap);
        pending.push(gap);
      }
      for (let child = node.lastChild; child; child = child.prev) pending.push(child);
    }
  }
}

/** The text under a node, a line per block. */
export function textOf(root: PageNode | undefined, skip?: (element: PageElement) => boolean): string {
  let text = '';
  const append = (piece: string): void => {
    text += piece;
  };
  walkText(root, append, skip);
  return withoutInvisibles(text)
    .replace(/\s{2,}|[^\S \n]/g, space => (space.includes('\n') ? '\n' : ' '))
    .trim();
}

const isFurnitureName = oncePerText(names => FURNITURE_NAME.test(names));

/** Menus, footers and banners: what every page of a site repeats. */
export function isFurniture({name, attribs, parent}: PageElement): boolean {
  if (name === 'nav' || name === 'aside' || name === 'dialog') return true;
  if (attribs.role && /^(?:navigation|banner|contentinfo|dialog)$/.test(attribs.role)) return true;
  if (name === 'header' || name === 'footer') {
    if (/entry|post|card|teaser|article|item/i.test(attribs.class ?? '')) return false;
    for (let above = parent; isElement(above); above = above.parent) {
      if (/^(?:article|main|section|li|a)$/.test(above.name)) return false;
    }
    return true;
  }
  const isNamedSo = (names: string | undefined): boolean => names !== undefined && isFurnitureName(names);
  return (isNamedSo(attribs.id) || isNamedSo(attribs.class)) && !/^(?:html|body|main|article)$/.test(name);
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
