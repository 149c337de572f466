import {z} from 'zod';
import {isWebUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {Field} from '../../../zero-schema/sheets/fields/field.ts';
import {maybe, maybeText} from '../shared/reply.ts';

const WEBSITE = 'P856';
const FEED = 'P1019';
const END_TIME = 'P582';

/** Wikidata writes an empty map as an empty list. */
const mapOf = <T>(value: z.ZodType<T>): z.ZodType<Record<string, T>> =>
  z.union([z.record(z.string(), value), z.tuple([]).transform(() => ({}))]).default({});

const Term = z.object({value: z.string()});
const Claim = z.object({
  rank: maybeText,
  mainsnak: z.object({datavalue: maybe(z.object({value: z.unknown()}))}),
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

const isText = (value: unknown): value is string => typeof value === 'string';

/** Former websites are included: an old domain on a record still shows which entry is meant. */
export const everyWebsite = ({claims}: Entity): string[] =>
  claims[WEBSITE]?.flatMap(({mainsnak}) => mainsnak.datavalue?.value).filter(isText) ?? [];

export function currentValues({claims}: Entity, property: string): unknown[] {
  const live = claims[property]?.filter(({rank, qualifiers}) => rank !== 'deprecated' && !qualifiers[END_TIME]) ?? [];
  const preferred = live.filter(({rank}) => rank === 'preferred');
  return (preferred.length ? preferred : live).flatMap(({mainsnak}) => mainsnak.datavalue?.value ?? []);
}

const current = (entity: Entity, property: string): string[] => currentValues(entity, property).filter(isText);

export type Link = {
  url: string;
  /** What Wikidata calls it. */
  what: string;
  /** Taken off the confidence, where the link is not quite what was wanted. */
  doubt?: number;
};

const under = (prefix: string) => (id: string) => prefix + encodeURIComponent(id);
const account =
  (prefix: string) =>
  (id: string): Link => ({url: under(prefix)(id), what: 'its account'});

/** How a property's value becomes a link. Any other property holds a whole address. */
const LINKS: Record<string, (value: string) => Link> = {
  [WEBSITE]: url => ({url, what: 'its official website'}),
  [FEED]: feedLink,
  P1581: url => ({url, what: 'its official blog', doubt: 10}),
  P2002: account('https://x.com/'),
  P4264: account('https://www.linkedin.com/company/'),
  P2013: account('https://www.facebook.com/'),
  P2003: account('https://www.instagram.com/'),
  P12361: account('https://bsky.app/profile/'),
  P2397: account('https://www.youtube.com/channel/'),
  P11245: account('https://www.youtube.com/@'),
  P4033: address => ({url: address.replace(/^@?([^@]+)@(.+)$/, 'https://$2/@$1'), what: 'its account'}),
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

/** The links under the first of a field's properties that an entry has. Wikipedia's is no property but a sitelink. */
export function linksOf(entity: Entity, {wikidata = [], reads}: Field, language: string): Link[] {
  if (reads.by === 'profile' && !wikidata.length) return wikipediaLinks(entity, language);
  const byProperty = wikidata.map(property =>
    current(entity, property).map(value => LINKS[property]?.(value) ?? {url: value, what: 'its page'}),
  );
  return byProperty.find(links => links.length) ?? [];
}
