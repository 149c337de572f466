import {type AnyFeed, type AtomFeed, type JsonFeed, parseFeed, type RdfFeed, type RssFeed} from 'feedsmith';
import type {HttpReply} from '../../connector.ts';
import {replyText} from '../../http/decode.ts';
import {readDate} from '../../pages/read-date.ts';
import type {Hit} from '../shared/hits.ts';
import {htmlToText, markupToText} from '../shared/text.ts';

type Body = Pick<HttpReply, 'url' | 'headers' | 'body'>;

type Entry = {
  link?: string;
  /** Its xml:base. */
  base?: string;
  title?: string;
  summary?: string;
  date?: string;
  source?: {title?: string; url?: string};
};

const ENTRY_OR_END = /<\/(?:\w+:)?(?:item|entry|channel|feed|rss|rdf)\s*>|"items"/i;

const ifAddress = (text?: string): string | undefined => (/^https?:\/\//i.test(text ?? '') ? text : undefined);
const pageLink = (links?: AtomFeed.Link<string>[]): string | undefined => {
  const pages = links?.filter(({rel = 'alternate'}) => rel === 'alternate');
  return (pages?.find(({type = 'html'}) => type.includes('html')) ?? pages?.[0])?.href;
};
const atomText = (text?: AtomFeed.Content): string | undefined =>
  text?.type?.includes('html') ? htmlToText(text.value) : markupToText(text?.value);

function rssEntry(item: RssFeed.Item<string> & Pick<RdfFeed.Item<string>, 'rdf'>): Entry {
  const permalink = item.guid?.isPermaLink === false ? undefined : ifAddress(item.guid?.value);
  const fallback = ifAddress(item.rdf?.about) ?? item.enclosures?.[0]?.url ?? ifAddress(item.guid?.value);
  return {
    link: item.link ?? permalink ?? pageLink(item.atom?.links) ?? fallback,
    base: item.xml?.base,
    title: markupToText(item.title ?? item.dc?.titles?.[0]),
    summary: htmlToText(item.description ?? item.content?.encoded),
    date: item.pubDate ?? item.dc?.dates?.[0] ?? item.atom?.published ?? item.atom?.updated,
    source: item.source,
  };
}

function atomEntry(entry: AtomFeed.Entry<string>): Entry {
  return {
    link: pageLink(entry.links) ?? ifAddress(entry.id) ?? entry.links?.[0]?.href,
    base: entry.xml?.base,
    title: atomText(entry.title),
    summary: atomText(entry.summary ?? entry.content) || entry.media?.groups?.[0]?.description?.value,
    date: entry.published ?? entry.updated ?? entry.dc?.dates?.[0],
  };
}

function jsonEntry(item: JsonFeed.Item<string>): Entry {
  return {
    link: item.url ?? item.external_url ?? ifAddress(item.id),
    title: item.title,
    summary: item.summary ?? item.content_text ?? htmlToText(item.content_html),
    date: item.date_published ?? item.date_modified,
  };
}

function contents({format, feed}: AnyFeed): {title?: string; base?: string; entries?: Entry[]} {
  if (format === 'json') return {title: feed.title, entries: feed.items?.map(jsonEntry)};
  const base = feed.xml?.base;
  if (format === 'atom') return {title: atomText(feed.title), base, entries: feed.entries?.map(atomEntry)};
  return {title: markupToText(feed.title), base, entries: feed.items?.map(rssEntry)};
}

const resolve = (link: string | undefined, base: string): string | undefined =>
  link ? URL.parse(link, base)?.href : undefined;

function parse(reply: Body): AnyFeed | undefined {
  try {
    const text = replyText(reply);
    // The parser accepts a feed that breaks off before its first entry, which must not pass for an empty one.
    return ENTRY_OR_END.test(text) ? parseFeed(text) : undefined;
  } catch {
    return undefined;
  }
}

/** A feed's entries in file order, or undefined when the bytes are no feed. */
export function readFeed(reply: Body, now: Date): Hit[] | undefined {
  const address = reply.url;
  const parsed = parse(reply);
  if (!parsed) return undefined;
  const {title, base, entries = []} = contents(parsed);
  const feedBase = resolve(base, address) ?? address;
  return entries.map(entry => ({
    url: resolve(entry.link, resolve(entry.base, feedBase) ?? feedBase),
    title: entry.title,
    excerpt: entry.summary,
    publisher: entry.source?.title ?? title,
    publishedAt: readDate(entry.date, {now}),
    details: {dateText: entry.date, publisherUrl: ifAddress(entry.source?.url)},
  }));
}
