import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {FactReading, Field} from '../../../zero-schema/sheets/fields/field.ts';
import {valueKey} from '../../../zero-schema/sheets/fields/values.ts';
import type {FoundItem, Interpretation} from '../../connector.ts';
import {bestFirst, distinct, doubted, type Fact} from '../../extractors/facts/fact.ts';
import {readerOf, sectionsFor} from '../../extractors/facts/read-facts.ts';
import {clip, type Page} from '../../pages/load-page.ts';
import type {Steps} from './open-page.ts';
import {nothingFound, openSection, type SiteVisit} from './visit.ts';

/** With an answer this sure, no further page is opened. */
const ENOUGH = 80;
const OFFERED_FROM = 45;
const MOST_OFFERED = 3;
const MOST_LISTED = 60;

type Sourced = Fact & {url: string};

/** A cell holds one answer, so only the best can be sure, and not when another page gives a different one as surely. */
function single([best, ...rest]: Sourced[]): Sourced[] {
  if (!best) return [];
  const isDisputed = rest.some(
    ({url, confidence}) => url !== best.url && confidence >= Math.max(70, best.confidence - 3),
  );
  const first = isDisputed ? doubted(best, Math.max(69, best.confidence - 6), 'another page gives another') : best;
  return [
    first,
    ...rest.map(fact => doubted(fact, Math.min(69, first.confidence - 1), 'not the site’s first choice')),
  ].slice(0, MOST_OFFERED);
}

export function* findFacts(
  visit: SiteVisit,
  field: Field,
  reading: FactReading,
  country?: string,
): Steps<Interpretation> {
  const read = (page: Page): Sourced[] =>
    readerOf(reading)(page, {name: visit.name, country}).map(fact => ({...fact, url: page.address}));
  const keyOf = ({value}: Fact): string => valueKey(field, value);
  const hosts = new Set(visit.host ? read(visit.host).map(keyOf) : []);
  const own = (page: Page): Sourced[] =>
    read(page).map(fact =>
      hosts.has(keyOf(fact)) ? doubted(fact, 50, 'the site that hosts it gives the same') : fact,
    );

  const found = own(visit.home);
  for (const section of sectionsFor(reading)) {
    const sure = found.filter(({confidence}) => confidence >= ENOUGH);
    // A list goes on to each of its pages, and a homepage shows only a few of its entries.
    if (field.isList ? section !== 'team' && sure.length > 2 : sure.length) continue;
    const page = yield* openSection(visit, section);
    if (page) found.push(...own(page));
  }

  // A footer is on every page, so meeting it again is no further evidence.
  const unrepeated = bestFirst(found).filter(
    (fact, at, all) => all.findIndex(({quote, value}) => quote === fact.quote && value === fact.value) === at,
  );
  const offered = distinct(
    unrepeated.filter(({confidence}) => confidence >= OFFERED_FROM),
    keyOf,
  );
  const items = (field.isList ? offered.slice(0, MOST_LISTED) : single(offered)).map(
    (fact): FoundItem => ({...fact, title: clip(fact.value, 120)}),
  );
  const pages = `${counted(visit.pages.length, 'page')} of ${shortUrl(visit.home.address)}`;
  return items.length
    ? {outcome: 'found', reason: `${counted(items.length, 'suggestion')} from ${pages}.`, items}
    : nothingFound(visit, `No ${field.noun} on ${pages}.`);
}
