import {type CheerioAPI, loadBuffer} from 'cheerio';
import type {HttpReply} from '../connector.ts';

export type Page = {
  $: CheerioAPI;
  /** What relative links resolve against: the page's <base>, else its address. */
  url: string;
  /** Where the page was read from. */
  address: string;
};
export type PageNode = ReturnType<ReturnType<CheerioAPI['root']>['contents']>[number];
export type PageElement = Extract<PageNode, {attribs: unknown}>;

const UNSEEN = /^(?:script|style|noscript|template|svg|head|iframe|select|object)$/;
const BLOCK =
  /^(?:p|div|br|hr|li|ul|ol|dd|dt|tr|h[1-6]|section|article|header|footer|nav|main|aside|figcaption|blockquote|pre|form|time)$/;
const FURNITURE_NAME =
  /(?:^|\s)(?:(?:site|page|main|global)[-_]?)?(?:footer|nav|navbar|navigation|menu|sidebar|breadcrumbs?|masthead)(?:\s|$)|cookie|consent|skip-(?:link|to)/i;

export function loadPage(reply: Pick<HttpReply, 'body' | 'headers' | 'url'>): Page {
  const charset = /charset=["']?([\w-]+)/i.exec(reply.headers['content-type'] ?? '')?.[1];
  const $ = loadBuffer(Buffer.from(reply.body), {
    encoding: {transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8'},
  });
  return {$, url: resolveUrl($('base[href]').attr('href'), reply.url) ?? reply.url, address: reply.url};
}

/** The full address of a link, or null when it is not http(s). */
export function resolveUrl(href: string | undefined, base: string): string | null {
  const url = href === undefined ? null : URL.parse(href.trim(), base);
  return url && /^https?:$/.test(url.protocol) ? url.href : null;
}

export const squash = (text: string): string =>
  text
    .replace(/\p{Cf}/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

export const isElement = (node: PageNode | null): node is PageElement => node !== null && 'attribs' in node;

export const pageTitle = ({$}: Page): string =>
  squash($('title').not('svg title').first().text() || ($('meta[property="og:title"]').attr('content') ?? ''));

/** The text under a node, a line per block. */
export function textOf(root: PageNode | undefined, skip?: (element: PageElement) => boolean): string {
  const parts: string[] = [];
  const pending: (PageNode | string)[] = root ? [root] : [];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (typeof node === 'string') parts.push(node);
    else if (node.nodeType === 3) parts.push(node.data.replace(/\s+/g, ' '));
    else if (isElement(node) && !UNSEEN.test(node.name) && (node === root || !skip?.(node))) {
      const gap = BLOCK.test(node.name) ? '\n' : /^(?:td|th|a|button)$/.test(node.name) ? ' ' : '';
      parts.push(gap);
      pending.push(gap);
      for (const child of node.children.toReversed()) pending.push(child);
    }
  }
  return parts.join('').split('\n').map(squash).filter(Boolean).join('\n');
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
export const visibleText = ({$}: Page): string => textOf($('body')[0]);

/** The page's own text, without menus and footers. */
export function mainText(page: Page): string {
  const own = (selector: string): string => textOf(page.$(selector)[0], isFurniture);
  return own('main, [role=main]') || own('body') || visibleText(page);
}

/** Cuts at a word, marking the cut. */
export const clip = (text: string, limit: number): string =>
  text.length <= limit
    ? text
    : `${text
        .slice(0, limit)
        .replace(/\s+\S{0,30}$/, '')
        .toWellFormed()}…`;
