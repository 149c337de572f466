import {foldWords} from '../../../zero-schema/core/fold.ts';
import type {Platform} from '../../../zero-schema/sheets/fields/field.ts';
import {feedUrl} from '../feeds.ts';
import {ORGANISATIONS, type Organisation} from '../organisations.ts';
import {homeUrl, newsUrl} from '../posts.ts';
import {accountOf, MASTODON_HOST, profileUrl} from '../profiles.ts';
import {slug} from '../text.ts';

type Entity = {label: string; description: string; values: Record<string, string | null>; article?: string};

const PROPERTIES: Partial<Record<Platform, string>> = {
  x: 'P2002',
  linkedin: 'P4264',
  facebook: 'P2013',
  instagram: 'P2003',
  youtube: 'P2397',
  bluesky: 'P12361',
  mastodon: 'P4033',
};

/** A namesake comes before the organisation, so that taking the first hit is wrong. */
function entitiesOf(org: Organisation): Entity[] {
  // A small trust that publishes nothing has no entry either.
  if (org.quirk === 'no-news') return [];
  const values: Entity['values'] = {P856: homeUrl(org), P1019: feedUrl(org), P1581: org.feed ? newsUrl(org) : null};
  for (const platform of org.profiles) {
    const property = PROPERTIES[platform];
    if (property) values[property] = accountOf(org, platform) + (platform === 'mastodon' ? `@${MASTODON_HOST}` : '');
  }
  const article = org.profiles.includes('wikipedia') ? profileUrl(org, 'wikipedia') : undefined;
  const own = {label: org.name, description: `charity in ${org.city}, ${org.country}`, values, article};
  if (!org.namesake) return [own];
  const {trade, place} = org.namesake;
  const handle = slug(`${org.name} ${trade}`);
  return [
    {label: org.name, description: `${trade} in ${place}`, values: {P856: `https://${handle}.example/`, P4264: handle}},
    own,
  ];
}

const ENTITIES = new Map(ORGANISATIONS.flatMap(entitiesOf).map((entity, index) => [`Q${990_000_001 + index}`, entity]));

function describe(id: string): object {
  const entity = ENTITIES.get(id);
  if (!entity) return {id, missing: ''};
  const claims = Object.entries(entity.values)
    .filter(([, value]) => value)
    .map(([property, value]) => {
      const mainsnak = {snaktype: 'value', property, datavalue: {value, type: 'string'}};
      return [property, [{mainsnak, type: 'statement', rank: 'normal'}]];
    });
  return {
    type: 'item',
    id,
    labels: {en: {language: 'en', value: entity.label}},
    descriptions: {en: {language: 'en', value: entity.description}},
    aliases: {},
    claims: Object.fromEntries(claims),
    sitelinks: entity.article ? {enwiki: {site: 'enwiki', title: entity.label, url: entity.article}} : {},
  };
}

export function wikidata(query: URLSearchParams): Response {
  if (query.get('action') === 'wbgetentities') {
    const ids = query.get('ids')?.split('|') ?? [];
    return Response.json({entities: Object.fromEntries(ids.map(id => [id, describe(id)])), success: 1});
  }
  const text = query.get('search');
  if (query.get('action') !== 'wbsearchentities' || !text) {
    return Response.json({error: {code: 'badvalue', info: 'Use wbsearchentities with search, or wbgetentities.'}});
  }
  const search = [...ENTITIES]
    .filter(([, {label}]) => foldWords(label).startsWith(foldWords(text)))
    .slice(0, Number(query.get('limit')) || 7)
    .map(([id, {label, description}]) => ({
      id,
      label,
      description,
      match: {type: 'label', language: 'en', text: label},
    }));
  return Response.json({searchinfo: {search: text}, search, success: 1});
}
