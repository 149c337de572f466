import {oncePer} from '../../zero-schema/core/remember.ts';
import {descendants, elementsOf} from './elements.ts';
import {isElement, type Page, type PageElement, resolveUrl, squash, textOf} from './load-page.ts';

export type PageRegion = 'menu' | 'footer' | 'body';
export type PageLink = {url: string; text: string; place: PageRegion; element: PageElement};

export function* ancestors(element: PageElement): Generator<PageElement> {
  for (let above = element.parent; isElement(above) && above.name !== 'body'; above = above.parent) yield above;
}

/** What an element's author called it. */
export const namesOf = ({attribs}: PageElement): string => `${attribs.id ?? ''} ${attribs.class ?? ''}`;

/** What an element says of the links inside it. "article" and "main" end the search for a place. */
const roleOf = oncePer((element: PageElement): PageRegion | 'article' | 'main' => {
  const {name, attribs} = element;
  if (name === 'article' || name === 'main') return name;
  const all = namesOf(element);
  const names = /(?:foot|head)er/i.test(all)
    ? all.replace(/\S*(?:card|post|entry|item|section|block|has|with)[-_]+(?:foot|head)er\S*/gi, '')
    : all;
  if (name === 'footer' || attribs.role === 'contentinfo' || /footer|colophon/i.test(names)) return 'footer';
  const isMenu = name === 'nav' || name === 'header' || /^(?:navigation|banner|menu)/.test(attribs.role ?? '');
  return isMenu || /nav|menu|header|masthead|topbar/i.test(names) ? 'menu' : 'body';
});

/** Where something stands, given the elements around it, nearest first. */
export function placeWithin(around: Iterable<PageElement>): PageRegion {
  let place: PageRegion = 'body';
  for (const above of around) {
    const role = roleOf(above);
    // An article's own header and footer are not the site's.
    if (role === 'article') return 'body';
    if (role === 'main') break;
    if (role === 'footer') return role;
    if (role === 'menu') place = role;
  }
  return place;
}

function wordsOf(element: PageElement): string {
  const {title, alt, 'aria-label': label} = element.attribs;
  const pictured = () =>
    descendants(element).find(({name, attribs}) => name === 'img' && 'alt' in attribs)?.attribs.alt;
  return textOf(element) || squash(label || title || alt || pictured() || '');
}

/** A button that goes somewhere, as in onclick="location.href='/news/'". */
const SCRIPTED_LINK =
  /(?:location(?:\.href)?\s*=|(?:location\.(?:assign|replace)|window\.open)\()\s*['"]([^'"]+)['"]\s*(?:[;,)]|$)/;

/** Every link to a web address, in page order. A link's text has a line per block. */
export const pageLinks = oncePer((page: Page): PageLink[] =>
  elementsOf(page)
    .filter(({name, attribs}) => name === 'a' || name === 'area' || attribs.onclick !== undefined)
    .flatMap(element => {
      const href = SCRIPTED_LINK.exec(element.attribs.onclick ?? '')?.[1] ?? element.attribs.href?.trim() ?? '';
      const url = /^(?:#(?![!/])|$)/.test(href) ? null : resolveUrl(href, page.url);
      return url ? [{url, text: wordsOf(element), place: placeWithin(ancestors(element)), element}] : [];
    }),
);

export const withoutFragment = (url: string): string => url.replace(/#(?![!/]).*$/, '');
