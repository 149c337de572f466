import {oncePer} from '../../../zero-schema/core/remember.ts';
import {named} from '../../pages/elements.ts';
import {isElement, type Page, type PageElement, squash, walkText} from '../../pages/load-page.ts';
import {ancestors, namesOf, type PageRegion, placeWithin} from '../../pages/page-links.ts';

/** A line as a visitor sees it, with where it stands. */
export type Line = {
  text: string;
  index: number;
  /** Where it starts in the page's lines, joined. */
  start: number;
  /** The element around its first words. */
  element: PageElement;
  links: PageElement[];
  /** All of its words are in links, as in a menu. */
  isLink: boolean;
};

const linkAround = (element: PageElement): PageElement | undefined =>
  element.name === 'a'
    ? element
    : ancestors(element)
        .take(4)
        .find(({name}) => name === 'a');

export const linesOf = oncePer((page: Page): Line[] => {
  const lines: Line[] = [];
  let [text, start, isLink] = ['', 0, true];
  let links: PageElement[] = [];
  let element: PageElement | undefined;
  const close = (): void => {
    const words = element ? squash(text) : '';
    if (element && words) {
      lines.push({text: words, index: lines.length, start, element, links, isLink});
      start += words.length + 1;
    }
    [text, isLink, links, element] = ['', true, [], undefined];
  };
  walkText(named(page, 'body')[0], (piece, node) => {
    if (!node && piece === '\n') return close();
    text += piece;
    if (!node || !isElement(node.parent) || !/\S/.test(piece)) return;
    element ??= node.parent;
    const link = linkAround(node.parent);
    if (link && links.at(-1) !== link) links.push(link);
    if (!link && /[\p{L}\d]/u.test(piece)) isLink = false;
  });
  close();
  return lines;
});

export const joinedLines = oncePer((page: Page): string =>
  linesOf(page)
    .map(({text}) => text)
    .join('\n'),
);

export const lineAt = (page: Page, offset: number): Line | undefined =>
  linesOf(page).findLast(({start}) => start <= offset);

/** The elements around a line, nearest first. */
export const enclosing = ({element}: Line): PageElement[] =>
  element.name === 'body' ? [] : [element, ...ancestors(element)];

export const regionOf = oncePer((line: Line): PageRegion => placeWithin(enclosing(line)));

export const isHeading = (line: Line): boolean =>
  enclosing(line)
    .slice(0, 4)
    .some(({name}) => /^(?:h[1-6]|dt|th|legend|summary)$/.test(name));

/** Whether the page's author marked one of the nearest elements around a line with such a tag or name. */
export const isMarked = (line: Line, names: RegExp, depth = 5): boolean =>
  enclosing(line)
    .slice(0, depth)
    .some(element => names.test(`${element.name} ${namesOf(element)}`));

const AROUND = 90;

/** The words around a stretch of a line, cut between words. */
export function quoteAround(text: string, from: number, to: number): string {
  const before = text.slice(Math.max(0, from - AROUND), from);
  const after = text.slice(to, to + AROUND);
  return (
    (from > AROUND ? before.replace(/^\S*\s/, '') : before) +
    text.slice(from, to) +
    (to + AROUND < text.length ? after.replace(/\s\S*$/, '') : after)
  ).toWellFormed();
}
