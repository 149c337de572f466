import {mainText, type Page} from '../load-page.ts';
import {machineDate, statedDate} from '../stated-date.ts';
import {metaValues, schemaWorks} from './metadata.ts';

const DATE_TAGS = `article:published_time og:article:published_time og:published_time citation_publication_date
  citation_date datepublished article.published parsely-pub-date sailthru.date publishdate publish-date publish_date
  pubdate dc.date.issued dcterms.issued dc.date dcterms.date date`.split(/\s+/);
const NOT_PUBLICATION = /^\D*(?:updated|modified|aktualisiert|mis à jour|actualizado|aggiornato|deadline|©)/i;
const DATELINE_LENGTH = 120;

/** From metadata, then JSON-LD, then the dateline beside the headline. */
export function publicationDate(page: Page, title: string): string | null {
  const {$} = page;
  const article = $('article:has(h1)').first();
  const times = (article.length ? article : $('body')).find('time[datetime]').not('.updated:not(.published)');
  const stated = [
    ...metaValues(page, ...DATE_TAGS),
    ...schemaWorks(page).flatMap(work => work.datePublished ?? []),
    // A page with many times and no article of its own is a list of other pages.
    ...(article.length || times.length <= 2 ? [times.attr('datetime') ?? ''] : []),
  ];
  // Some systems write the start of 1970 for "no date".
  const date = stated.map(machineDate).find(each => each && each >= '1971');
  if (date) return date;
  const lines = mainText(page).split('\n');
  const at = lines.indexOf(title);
  return at < 0 ? null : dateline(lines.slice(Math.max(0, at - 2), at + 7), $('html').attr('lang'));
}

/** The first whole date in a short line. A date in a paragraph is about something else. */
export function dateline(lines: string[], language?: string): string | null {
  const short = lines.filter(line => line.length <= DATELINE_LENGTH && !NOT_PUBLICATION.test(line));
  return short.map(line => statedDate(line, language)).find(Boolean) ?? null;
}
