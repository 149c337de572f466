import {descendants, type PageElement} from '../elements.ts';
import {isFurniture, mainText, type Page} from '../load-page.ts';
import {ancestors} from '../page-links.ts';
import {readDate} from '../read-date.ts';
import {metaValues, schemaWorks} from './metadata.ts';

const DATE_TAGS = `article:published_time og:article:published_time og:published_time citation_publication_date
  citation_date datepublished article.published parsely-pub-date sailthru.date publishdate publish-date publish_date
  pubdate dc.date.issued dcterms.issued dc.date dcterms.date date`.split(/\s+/);
const NOT_PUBLICATION = /^\D*(?:updated|modified|aktualisiert|mis à jour|actualizado|aggiornato|deadline|©)/i;
const DATELINE_LENGTH = 120;

/** A date in a sidebar, or beside a link in a list, is another page's. */
const isElsewhere = (time: PageElement): boolean =>
  ancestors(time).some(
    above =>
      isFurniture(above) ||
      (above.name === 'li' &&
        descendants(above).some(({name}) => name === 'a') &&
        above.parent !== null &&
        descendants(above.parent).filter(({name}) => name === 'time').length > 1),
  );

/** From metadata, then JSON-LD, then the dateline beside the headline. */
export function publicationDate(page: Page, title: string): string | null {
  const {$} = page;
  const article = $('article:has(h1)').first();
  const times = (article.length ? article : $('body'))
    .find('time[datetime]')
    .not('.updated:not(.published)')
    .filter((_, time) => !isElsewhere(time));
  const stated = [
    ...metaValues(page, ...DATE_TAGS),
    ...schemaWorks(page).flatMap(work => work.datePublished ?? []),
    // A page with many times and no article of its own is a list of other pages.
    ...(article.length || times.length <= 2 ? [times.attr('datetime') ?? ''] : []),
  ];
  const date = stated.map(each => readDate(each)).find(Boolean);
  if (date) return date;
  const lines = mainText(page).split('\n');
  const at = lines.indexOf(title);
  return at < 0 ? null : dateline(lines.slice(Math.max(0, at - 2), at + 7), $('html').attr('lang'));
}

/** The first whole date in a short line. A date in a paragraph is about something else. */
export function dateline(lines: string[], language?: string): string | null {
  const short = lines.filter(line => line.length <= DATELINE_LENGTH && !NOT_PUBLICATION.test(line));
  return short.map(line => readDate(line, {language})).find(Boolean) ?? null;
}
