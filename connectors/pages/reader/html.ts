import {Readability} from '@mozilla/readability';
import {load} from 'cheerio';
import {parseHTML} from 'linkedom';
import {mainText, type Page, pageTitle, squash, textOf} from '../load-page.ts';
import {fold} from '../words.ts';
import type {Article} from './article.ts';
import {publicationDate} from './dates.ts';
import {metaValues, schemaWorks} from './metadata.ts';

/** What sites put between a page's title and their own name. */
export const TITLE_SEPARATOR = /\s+[|–—·•»/-]\s+|\s*::\s*/;

export function readHtml(page: Page): Omit<Article, 'kind' | 'words'> {
  const [named = ''] = metaValues(page, 'og:site_name', 'citation_journal_title', 'dc.publisher');
  const publisher = named || (schemaWorks(page).find(work => work.publisher?.name)?.publisher?.name ?? '');
  const title = headline(page, publisher);
  return {
    title,
    text: (articleText(page) || mainText(page)).replaceAll('\n', '\n\n'),
    publisher,
    publishedAt: publicationDate(page, title),
    description: metaValues(page, 'og:description', 'description', 'twitter:description')[0] ?? '',
  };
}

/** Everything that the page calls itself, the most trustworthy first. */
export function titlesOf(page: Page): string[] {
  return [
    ...metaValues(page, 'citation_title', 'og:title', 'twitter:title'),
    ...schemaWorks(page).flatMap(work => (work.headline ? squash(load(work.headline).text()) : [])),
    pageTitle(page),
    ...headings(page),
  ].filter(Boolean);
}

const headings = ({$}: Page): string[] =>
  $('h1')
    .toArray()
    .slice(0, 3)
    .map(heading => squash(textOf(heading)));

/** The title without the site's name. */
function headline(page: Page, publisher: string): string {
  const host = new URL(page.address).hostname.replace(/[^a-z\d]/g, '');
  const isSite = (text: string) => fold(text) === fold(publisher) || host.includes(fold(text).replaceAll(' ', ''));
  const titles = titlesOf(page);
  // Some sites give every page their own name as its sharing title. A heading that the <title> repeats is the page's.
  const agreed = headings(page).find(heading => heading && !isSite(heading) && pageTitle(page).includes(heading));
  const stated = titles.find(each => !isSite(each)) ?? titles[0] ?? '';
  const isUnrelated =
    agreed && agreed.length > stated.length && !fold(agreed).includes(fold(stated)) && stated.split(' ').length <= 4;
  const title = isUnrelated ? agreed : stated;
  const parts = title.split(TITLE_SEPARATOR);
  const [first = '', last = ''] = [parts[0], parts.at(-1)];
  if (parts.length < 2) return title;
  if (headings(page).includes(first) && !isSite(first) && first.length > last.length) return first;
  if (isSite(last)) return title.slice(0, -last.length).replace(/[\s|–—·•»/:-]+$/, '');
  return isSite(first) ? title.slice(first.length).replace(/^[\s|–—·•»/:-]+/, '') : title;
}

function articleText({$}: Page): string {
  const root = $.root().clone();
  root.find('script, style, noscript, svg, template, dialog').remove();
  root.find('[id*=cookie i], [class*=cookie-banner i], [id*=consent i], #onetrust-pc-sdk').not('html, body').remove();
  const {document} = parseHTML(root.html() ?? '');
  const content = new Readability(document, {disableJSONLD: true}).parse()?.content;
  return content ? textOf(load(content)('body')[0]) : '';
}
