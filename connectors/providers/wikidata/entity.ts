import {z} from 'zod';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {FieldKey} from '../../../zero-schema/sheets/fields/fields.ts';
import {maybe, maybeText} from '../shared/reply.ts';

const WEBSITE = 'P856';
const BLOG = 'P1581';
const FEED = 'P1019';
const END_TIME = 'P582';

/** Wikidata writes an empty map as an empty list. */
const mapOf = <T>(value: z.ZodType<T>): z.ZodType<Record<string, T>> =>
  z.union([z.record(z.string(), value), z.tuple([]).transform(() => ({}))]).default({});

const Term = z.object({value: z.string()});
const Claim = z.object({
  rank: maybeText,
  mainsnak: z.object({datavalue: maybe(Term)}),
  qualifiers: mapOf(z.unknown()),
});
export const Entity = z.object({
  id: maybeText,
  missing: z.unknown().optional(),
  labels: mapOf(Term),
  descriptions: mapOf(Term),
  aliases: mapOf(z.array(Term)),
  claims: mapOf(z.array(Claim)),
  sitelinks: mapOf(z.object({title: z.string()})),
});
export type Entity = z.infer<typeof Entity>;

export const inLanguage = (terms: Entity['labels'], language: string): string | undefined =>
  (terms[language] ?? terms.en ?? Object.values(terms)[0])?.value;

export const namesOf = ({labels, aliases}: Entity): string[] =>
  [...Object.values(labels), ...Object.values(aliases).flat()].map(({value}) => value);

/** Former websites are included: an old domain on a record still shows which entry is meant. */
export const everyWebsite = ({claims}: Entity): string[] =>
  claims[WEBSITE]?.flatMap(({mainsnak}) => mainsnak.datavalue?.value ?? []) ?? [];

function current({claims}: Entity, property: string): string[] {
  const live = claims[property]?.filter(({rank, qualifiers}) => rank !== 'deprecated' && !qualifiers[END_TIME]) ?? [];
  const preferred = live.filter(({rank}) => rank === 'preferred');
  return (preferred.length ? preferred : live).flatMap(({mainsnak}) => mainsnak.datavalue?.value ?? []);
}

export type Link = {
  url: string;
  /** What Wikidata calls it. */
  what: string;
  /** Taken off the confidence, where the link is not quite what was wanted. */
  doubt?: number;
};

const under = (prefix: string) => (id: string) => prefix + encodeURIComponent(id);

const PROFILES: Partial<Record<FieldKey, [property: string, toUrl: (id: string) => string][]>> = {
  x: [['P2002', under('https://x.com/')]],
  linkedin: [['P4264', under('https://www.linkedin.com/company/')]],
  facebook: [['P2013', under('https://www.facebook.com/')]],
  instagram: [['P2003', under('https://www.instagram.com/')]],
  bluesky: [['P12361', under('https://bsky.app/profile/')]],
  youtube: [
    ['P2397', under('https://www.youtube.com/channel/')],
    ['P11245', under('https://www.youtube.com/@')],
  ],
  mastodon: [['P4033', address => address.replace(/^@?([^@]+)@(.+)$/, 'https://$2/@$1')]],
};

export const feedsOf = (entity: Entity): string[] => current(entity, FEED).filter(isWebUrl);

/** A feed at /news/feed/ belongs to the page at /news/. Any other is offered as it is. */
function feedLink(feed: string): Link {
  const page = /^(https?:\/\/[^/]+\/[^?#]+\/)(?:feed|rss|atom|index)(?:\.\w+|\/)?$/.exec(feed)?.[1];
  return page ? {url: page, what: 'the page above its feed', doubt: 25} : {url: feed, what: 'its feed', doubt: 45};
}

function wikipediaLinks({sitelinks}: Entity, language: string): Link[] {
  const editions = Object.keys(sitelinks).flatMap(site => /^([a-z]{2,3})wiki$/.exec(site)?.[1] ?? []);
  const edition = [language, 'en', ...editions].find(code => editions.includes(code));
  const title = sitelinks[`${edition}wiki`]?.title.replaceAll(' ', '_');
  return title ? [{url: under(`https://${edition}.wikipedia.org/wiki/`)(title), what: 'its Wikipedia article'}] : [];
}

export function linksOf(entity: Entity, want: FieldKey, language: string): Link[] {
  if (want === 'wikipedia') return wikipediaLinks(entity, language);
  if (want === 'website') return current(entity, WEBSITE).map(url => ({url, what: 'its official website'}));
  if (want === 'news-page') {
    const blogs = current(entity, BLOG).map(url => ({url, what: 'its official blog', doubt: 10}));
    return blogs.length ? blogs : feedsOf(entity).map(feedLink);
  }
  const byProperty = PROFILES[want]?.map(([property, toUrl]) => current(entity, property).map(toUrl));
  return byProperty?.find(urls => urls.length)?.map(url => ({url, what: 'its account'})) ?? [];
}
