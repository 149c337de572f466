import {isElement, type Page, type PageElement, resolveUrl, squash, textOf} from './load-page.ts';

export type Place = 'menu' | 'footer' | 'body';
export type PageLink = {url: string; text: string; place: Place; element: PageElement};

export function* ancestors(element: PageElement): Generator<PageElement> {
  for (let above = element.parent; isElement(above) && above.name !== 'body'; above = above.parent) yield above;
}

/** What an element's author called it. */
export const namesOf = ({attribs}: PageElement): string => `${attribs.id ?? ''} ${attribs.class ?? ''}`;

function placeOf(element: PageElement): Place {
  let place: Place = 'body';
  for (const above of ancestors(element)) {
    const {name, attribs} = above;
    // An article's own header and footer are not the site's.
    if (name === 'article') return 'body';
    if (name === 'main') break;
    const names = namesOf(above).replace(
      /\S*(?:card|post|entry|item|section|block|has|with)[-_]+(?:foot|head)er\S*/gi,
      '',
    );
    if (name === 'footer' || attribs.role === 'contentinfo' || /footer|colophon/i.test(names)) return 'footer';
    const isMenu = name === 'nav' || name === 'header' || /^(?:navigation|banner|menu)/.test(attribs.role ?? '');
    if (isMenu || /nav|menu|header|masthead|topbar/i.test(names)) place = 'menu';
  }
  return place;
}

function wordsOf({$}: Page, element: PageElement): string {
  const {title, alt, 'aria-label': label} = element.attribs;
  return textOf(element) || squash(label || title || alt || $(element).find('img[alt]').attr('alt') || '');
}

const read = new WeakMap<Page, PageLink[]>();

/** Every link to a web address, in page order. A link's text has a line per block. */
export function pageLinks(page: Page): PageLink[] {
  const links =
    read.get(page) ??
    page
      .$('a[href], area[href]')
      .toArray()
      .flatMap(element => {
        const href = element.attribs.href?.trim() ?? '';
        const url = /^(?:#(?![!/])|$)/.test(href) ? null : resolveUrl(href, page.url);
        return url ? [{url, text: wordsOf(page, element), place: placeOf(element), element}] : [];
      });
  read.set(page, links);
  return links;
}

export const withoutFragment = (url: string): string => url.replace(/#(?![!/]).*$/, '');
