import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {sectionLinks, topicLinks} from '../../extractors/facts/section-links.ts';
import type {Document} from '../../extractors/questions/best-passages.ts';
import {isAboutFunding, searchWords} from '../../extractors/questions/search-words.ts';
import {isDocument} from '../../pages/listed-posts.ts';
import {mainText, type Page} from '../../pages/load-page.ts';
import {crawl, pageKey, type Steps} from './open-page.ts';
import {isWithin, openLinked, openSection, type SiteVisit} from './visit.ts';

const MOST_LINKED = 3;
const MOST_PDFS = 2;
/** Of one document, which is some eighty pages of a PDF. */
const LONGEST_TEXT = 200_000;
/** Where answers are kept, whatever the question. */
const GUIDES = 'faq, frequently asked questions, häufige fragen, preguntas frecuentes, veelgestelde vragen';
const FUNDING_GUIDES =
  'guidelines, guidance, criteria, eligibility, what we fund, förderrichtlinien, règlement, bases, richtlijnen';

const documentOf = (page: Page): Document => ({url: page.address, text: mainText(page).slice(0, LONGEST_TEXT)});
const isPdf = (url: string): boolean => /\.pdf$/i.test(new URL(url).pathname);

/** The homepage, the about page, and the few pages and PDFs whose links suggest an answer to a question. */
export function* readDocuments(visit: SiteVisit, question: string): Steps<Document[]> {
  const isFunding = isAboutFunding(question);
  const topic = [...searchWords(question).flat(), GUIDES, isFunding ? FUNDING_GUIDES : ''].join(', ');
  const untried = (): string[] =>
    visit.pages
      .flatMap(page => [...topicLinks(page, topic), ...(isFunding ? sectionLinks(page, 'apply', visit.name) : [])])
      .sort((a, b) => b.confidence - a.confidence)
      .map(({value}) => value)
      .filter(url => !visit.tried.has(pageKey(url)) && isWithin(visit, url));

  if (isFunding) yield* openSection(visit, 'apply');
  yield* openSection(visit, 'about');
  for (let opened = 0; opened < MOST_LINKED; opened++) {
    const url = untried().find(each => !isDocument(each));
    if (url) yield* openLinked(visit, url, 'a page that may answer');
  }
  const documents = visit.pages.map(documentOf);
  for (const url of [...new Set(untried().filter(isPdf))].slice(0, MOST_PDFS)) {
    const reply = yield crawl(url, 'a PDF that may answer');
    if (reply.ok && reply.pdfText) documents.push({url: reply.url, text: reply.pdfText.slice(0, LONGEST_TEXT)});
    else visit.notes.push(`${shortUrl(url)} could not be read as a PDF`);
  }
  return documents;
}

/** What a site says of itself: its homepage, and its about, apply, team and contact pages. */
export function* readMainPages(visit: SiteVisit): Steps<Document[]> {
  for (const section of ['about', 'apply', 'team', 'contact'] as const) yield* openSection(visit, section);
  return visit.pages.map(documentOf);
}
