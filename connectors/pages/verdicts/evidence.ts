import {mainText, type Page, pageTitle, textOf, visibleText} from '../load-page.ts';
import {type Article, countWords} from '../reader/article.ts';
import {TITLE_SEPARATOR} from '../reader/html.ts';
import {fold} from '../words.ts';

/** A page, measured once for all the rules. */
export type Signs = {
  page: Page;
  html: string;
  /** The parts of its title, and its first headings. */
  headings: string[];
  /** Its visible text, a line per block, and the same without menus and footers. */
  lines: string[];
  ownLines: string[];
  ownWords: number;
  /** Words of the article that stand in sentences, as opposed to labels and links. */
  proseWords: number;
};

export type Evidence = Signs & {article: Article};

const SENTENCE_WORDS = 12;

export const proseIn = (lines: string[]): number =>
  lines.map(countWords).reduce((sum, words) => sum + (words >= SENTENCE_WORDS ? words : 0), 0);

/** `prose` is the article's text, where that has been worked out. */
export function signsOf(page: Page, prose = mainText(page)): Signs {
  const {$} = page;
  const own = mainText(page);
  const headings = $('h1, h2').toArray().slice(0, 3);
  return {
    page,
    html: page.markup(),
    headings: [...pageTitle(page).split(TITLE_SEPARATOR), ...headings.map(heading => textOf(heading))].filter(Boolean),
    lines: visibleText(page).split('\n'),
    ownLines: own.split('\n'),
    ownWords: countWords(own),
    proseWords: proseIn(prose.split('\n')),
  };
}

/** The first line that holds one of the phrases. */
export const saying = (lines: string[], wording: RegExp): string | undefined =>
  lines.find(line => wording.test(fold(line)));

/** The first line that is one of the phrases and nothing more. */
export const sayingOnly = (lines: string[], wording: RegExp): string | undefined =>
  lines.find(line => wording.test(fold(line)) && !fold(line).replace(wording, '').trim());
