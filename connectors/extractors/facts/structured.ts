import {load} from 'cheerio';
import {oncePer} from '../../../zero-schema/core/remember.ts';
import {descendants, elementsOf, named} from '../../pages/elements.ts';
import {type Page, type PageElement, squash, textOf} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {ancestors} from '../../pages/page-links.ts';
import {parseLeniently} from '../../pages/reader/metadata.ts';
import {fold} from '../../pages/words.ts';
import {namesOwner} from './own-names.ts';

/** A schema.org object, from JSON-LD or from microdata. */
export type Thing = Record<string, unknown>;

const ORGANISATION =
  /Organi[sz]ation|NGO|Business|Corporation|Nonprofit|Charity|School|University|Museum|Library|Church|Hospital|Clinic|Store|Agency|Service$|Restaurant|Dentist|Club|Group$|Consortium/;
/** Under these, an organisation is somebody else. */
const OF_OTHERS =
  /^(?:sponsor|funder|member|memberOf|parentOrganization|subOrganization|location|organizer|performer|alumniOf|affiliation|itemListElement|review|brand|creator)$/;

const isThing = (value: unknown): value is Thing => typeof value === 'object' && value !== null;
export const thingsIn = (value: unknown): Thing[] => [value].flat().filter(isThing);

export const textsIn = (value: unknown): string[] =>
  [value]
    .flat()
    .flatMap(each => (isThing(each) ? (each['@value'] ?? each.name) : each))
    .flatMap(each => (typeof each === 'string' || typeof each === 'number' ? squash(String(each)) || [] : []));

/** JSON-LD is often written with HTML's tags and entities left in. */
export const plainText = (text: string): string => (/[&<]/.test(text) ? squash(load(text).text()) : text);

function withNested(value: unknown, depth = 0): Thing[] {
  if (depth > 5) return [];
  return thingsIn(value).flatMap(thing => [
    thing,
    ...Object.entries(thing).flatMap(([key, inner]) => (OF_OTHERS.test(key) ? [] : withNested(inner, depth + 1))),
  ]);
}

const isScope = ({attribs}: PageElement): boolean => 'itemscope' in attribs;

function microdata(scope: PageElement, depth = 0): Thing {
  const thing: Record<string, unknown[]> = {'@type': [scope.attribs.itemtype ?? '']};
  for (const element of depth > 3 ? [] : descendants(scope)) {
    const {itemprop, content, href} = element.attribs;
    if (!itemprop || !/^\w+$/.test(itemprop) || itemprop in Object.prototype) continue;
    if ((ancestors(element).find(isScope) ?? scope) !== scope) continue;
    const value = isScope(element)
      ? microdata(element, depth + 1)
      : (content ?? (itemprop === 'url' ? href : textOf(element)));
    thing[itemprop] = [...(thing[itemprop] ?? []), value];
  }
  return thing;
}

const scriptsOf = oncePer((page: Page): string[] =>
  named(page, 'script')
    .filter(({attribs}) => attribs.type?.toLowerCase().includes('ld+json'))
    .map(script => page.$(script).text()),
);

const thingsOf = oncePer((page: Page): Thing[] => {
  const scopes = elementsOf(page).filter(
    element =>
      isScope(element) &&
      ORGANISATION.test(element.attribs.itemtype ?? '') &&
      !OF_OTHERS.test(element.attribs.itemprop ?? ''),
  );
  return withNested([
    ...scriptsOf(page).flatMap(parseLeniently),
    ...scopes.slice(0, 20).map(scope => microdata(scope)),
  ]);
});

/** What the page's structured data says of the organisation whose site it is. */
export function ownThings(page: Page, name: string): Thing[] {
  const organisations = thingsOf(page).filter(thing => textsIn(thing['@type']).some(type => ORGANISATION.test(type)));
  return organisations.filter(thing => {
    const [[called], [url]] = [textsIn(thing.name), textsIn(thing.url)];
    if (called && namesOwner(page, name, fold(plainText(called)))) return true;
    if (url && URL.canParse(url)) return isOwnSite(url, page.address) && new URL(url).pathname.length <= 7;
    return organisations.length === 1 && !called;
  });
}

/** The stretch of the page that holds these values of its structured data, as it is written there. */
export function quoteOfValues(page: Page, ...values: string[]): string {
  for (const script of scriptsOf(page)) {
    const literals = [...script.matchAll(/(?:"\w+"\s*:\s*)?("(?:[^"\\]|\\.)*"|\b\d{4,}\b)/g)].map(match => ({
      from: match.index,
      to: match.index + match[0].length,
      value: textsIn(parseLeniently(match[1] ?? ''))[0],
    }));
    const first = literals.find(({value}) => value === values[0]);
    if (!first) continue;
    const near = literals.filter(({value, from}) => values.includes(value ?? '') && Math.abs(from - first.from) < 300);
    return squash(script.slice(Math.min(...near.map(({from}) => from)), Math.max(...near.map(({to}) => to))));
  }
  // Microdata is the page's own text, or an attribute of it.
  return values[0] ?? '';
}
