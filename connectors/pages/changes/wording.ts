import {descendants, elementsOf, named} from '../elements.ts';
import {isFurniture, mainText, type Page, type PageElement, squash, textOf} from '../load-page.ts';
import {fold, phrases} from '../words.ts';

/** Parts of a page that change by themselves, by the words in their class or id. */
const RESTLESS =
  /(?:^|[\s_-])(?:related|recommended|share|sharing|newsletter|subscribe|breadcrumbs?|pagination|advert|ads|promo|popup|modal|ticker|countdown|counter|feedback|toc|dropdown|submenu|megamenu|navbar|footer)(?:$|[\s_-])/i;
const CONTROLS = new Set(['button', 'label', 'textarea', 'option']);
const COOKIE_NOTICE =
  phrases(`this site uses cookies, this website uses cookies, our website uses cookies, accept all cookies,
  accept cookies, we use cookies to improve, diese website verwendet cookies, ce site utilise des cookies,
  este sitio utiliza cookies`);
const COPYRIGHT = /^(?:©|\(c\) ?\d|copyright (?:©|\d))|all rights reserved\.?$/i;
/** A part that holds more of the page than this is the page, whatever it is called. */
const MOST_OF_PAGE = 0.4;
const SENTENCE_END = /(?<=[\p{L}\d)”"’]{3}[.!?][”"’)]?)\s+(?=[\p{Lu}“"‘(])|(?<=[。！？])/u;

const lengthOf = (element: PageElement | undefined): number => textOf(element).length;

/** Several short links and next to nothing else. A list of headlines or documents has longer ones. */
function isMenu(element: PageElement): boolean {
  if (!/^(?:ul|ol|div|p|td)$/.test(element.name) || element.children.length < 3) return false;
  const links = descendants(element).filter(({name}) => name === 'a');
  if (links.length < 3) return false;
  const texts = links.map(link => textOf(link));
  const words = texts.join(' ').split(/\s+/).length;
  return words <= links.length * 3.5 && texts.join(' ').length >= lengthOf(element) * 0.85;
}

function isAside(element: PageElement): boolean {
  const {name, attribs} = element;
  if (CONTROLS.has(name) && !('aria-expanded' in attribs)) return true;
  return isFurniture(element) || RESTLESS.test(`${attribs.id ?? ''} ${attribs.class ?? ''}`) || isMenu(element);
}

/** What a page itself says, a sentence or a label at a time: no menus, footers, controls or cookie notices. */
export function wordingOf(page: Page): string[] {
  const [body] = named(page, 'body');
  const main = elementsOf(page).find(({name, attribs}) => name === 'main' || attribs.role === 'main');
  const root = lengthOf(main) > 0 ? main : body;
  const most = lengthOf(root) * MOST_OF_PAGE;
  const isLeftOut = (element: PageElement): boolean =>
    /^(?:nav|footer|dialog)$/.test(element.name) || (isAside(element) && (most < 400 || lengthOf(element) < most));
  return (textOf(root, isLeftOut) || mainText(page))
    .split('\n')
    .filter(line => line.length > 400 || !(COOKIE_NOTICE.test(fold(line)) || COPYRIGHT.test(line)))
    .flatMap(sentencesOf);
}

export const sentencesOf = (line: string): string[] => line.split(SENTENCE_END).map(squash).filter(Boolean);
