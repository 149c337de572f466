import {canFind} from '../../../zero-schema/catalogue.ts';
import type {Field} from '../../../zero-schema/sheets/fields/field.ts';
import {FIELD_KEYS, FIELDS, fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {ConnectorInput, Interpretation} from '../../connector.ts';
import {isSameName, textFit} from '../../extractors/judge/name-match.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {type Hit, nothing, noting, toItem} from '../shared/hits.ts';
import {textParam} from '../shared/params.ts';
import {type Entity, everyWebsite, feedsOf, inLanguage, linksOf, namesOf} from './entity.ts';

import {valuesOf} from './values.ts';

type Match = {entity: Entity; confidence: number; why: string};

/** The entries that may be this organisation. Namesakes abound, so a name alone never makes one sure. */
function matches(entities: Entity[], input: ConnectorInput): Match[] {
  const {website} = input;
  const names = [input.name, textParam(input, 'query') ?? ''].filter(Boolean);
  const hasName = (entity: Entity, test: (name: string, other: string) => unknown): boolean =>
    namesOf(entity).some(other => names.some(name => test(name, other)));

  const onDomain = entities.filter(entity => everyWebsite(entity).some(url => website && isOwnSite(url, website)));
  if (onDomain.length) {
    // A department, a prize or a founder can share the organisation's domain.
    const named = onDomain.filter(entity => hasName(entity, isSameName));
    return (named.length ? named : onDomain).map((entity, _, all) => {
      const isSure = all.length === 1 && hasName(entity, textFit);
      return {entity, confidence: isSure ? 92 : 70, why: 'entry confirmed by domain'};
    });
  }
  // A website on the record rules namesakes out, unless the website itself is what is in doubt.
  if (website && !fieldOf(input).isWebsite) return [];
  return entities
    .filter(entity => !names.length || (hasName(entity, isSameName) && everyWebsite(entity).length))
    .map((entity, _, all) => ({entity, confidence: all.length === 1 ? 65 : 45, why: 'entry matched by name alone'}));
}

function valueHits({entity, confidence, why}: Match, field: Field): Hit[] {
  return valuesOf(entity, field).map(({value, written, property, doubt, isEntry}, _, all) => ({
    url: `https://www.wikidata.org/wiki/${entity.id}`,
    title: value,
    value,
    quote: written,
    publisher: 'Wikidata',
    confidence: Math.max(10, confidence - doubt - (all.length > 1 ? 18 : 0)),
    reasons: [`Its ${field.noun} on Wikidata`, why],
    details: {entity: entity.id, property, ...(isEntry && {entry: value})},
  }));
}

function hitsFor(match: Match, input: ConnectorInput, language: string): Hit[] {
  const {entity, confidence, why} = match;
  const field = fieldOf(input);
  if (field.holds === 'value') return valueHits(match, field);
  const known = FIELD_KEYS.map(key => FIELDS[key]).filter(each => each.holds === 'link' && canFind('wikidata', each));
  const links = (canFind('wikidata', field) ? [field] : known).flatMap(each => linksOf(entity, each, language));
  return links.map(({url, what, doubt = 0}, index) => ({
    url,
    title: inLanguage(entity.labels, language),
    excerpt: inLanguage(entity.descriptions, language),
    publisher: 'Wikidata',
    confidence: Math.max(10, confidence - doubt - (index ? 15 : 0)),
    reasons: [`${what} on Wikidata`, why],
    details: {entity: entity.id},
  }));
}

export function candidates(entities: Entity[], input: ConnectorInput, language: string): Interpretation {
  if (!entities.length) return nothing('Wikidata has no such entry.');
  const label = (entity: Entity): string => `${inLanguage(entity.labels, language) ?? 'unnamed'} (${entity.id})`;
  const matched = matches(entities, input);
  const passedOver = entities
    .filter(entity => !matched.some(match => match.entity === entity))
    .map(entity => `Passed over ${label(entity)}, whose website is ${everyWebsite(entity)[0] ?? 'not given'}.`);
  const [best] = matched;
  if (!best) {
    const lacking =
      input.website && !fieldOf(input).isWebsite ? 'this organisation’s domain' : 'this name and a website';
    return noting(nothing(`Wikidata has similar names, but no entry with ${lacking}.`), ...passedOver);
  }
  const items = matched.flatMap(match => hitsFor(match, input, language)).flatMap(hit => toItem(hit) ?? []);
  items.sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0));
  const result: Interpretation = items.length
    ? {outcome: 'found', reason: `Wikidata lists this under ${label(best.entity)}.`, items}
    : nothing(
        `Wikidata’s entry for ${label(best.entity)} lists no ${fieldOf(input).holds === 'value' ? fieldOf(input).noun : 'such link'}.`,
      );
  return noting({...result, facts: {entity: best.entity.id, feeds: feedsOf(best.entity)}}, ...passedOver);
}
