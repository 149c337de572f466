import {oncePerAnd} from '../../../zero-schema/core/remember.ts';
import {looksLikePost} from '../../pages/article-url.ts';
import {isDocument} from '../../pages/listed-posts.ts';
import {clip, type Page, squash, visibleText} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {type PageLink, pageLinks, withoutFragment} from '../../pages/page-links.ts';
import {fold, pathSegments, phrases} from '../../pages/words.ts';
import {meaningfulWords, stem} from '../stories/terms.ts';
import {distinct, type Fact, type Sign, weighed} from './fact.ts';
import {namesOwner} from './own-names.ts';
import {SECTIONS, type Section, sectionFit} from './sections.ts';

/** Its value is the page's address, and its quote the link's words. */
export type SectionLink = Fact & {title: string};

const JOBS_OR_STUDY = phrases(
  'jobs, job, careers, career, vacancies, join, volunteer*, admission*, membership, login, portal, stellen*',
);
const PLACES = {
  menu: [8, 'In the main menu'],
  footer: [6, 'In the footer'],
  body: [0, 'Linked from the page'],
} as const;
const WORTH_A_LOOK = 40;

const STUDENTS = phrases('students, studenti, studierende, étudiants, estudiantes, studenten');
const FUNDS = /\b(?:grant|funding|förder|subvention|ayudas|subsidie)/gi;

const SECTION_DOUBTS: Partial<Record<Section, (page: Page, words: string, segments: string[]) => Sign>> = {
  about: (_page, _words, segments) =>
    segments
      .slice(0, -1)
      .some(folder => folder.length > 5 && !sectionFit('about', folder) && !folder.startsWith('about')) && [
      -24,
      'inside another section',
    ],
  team: (page, words) =>
    words === 'staff' &&
    pageLinks(page).some(({text}) => text.length < 25 && STUDENTS.test(fold(text))) && [-30, 'may be a page for staff'],
  apply: (page, words) =>
    sectionFit('apply', words) < 0.8 &&
    (visibleText(page).match(FUNDS)?.length ?? 0) < 3 && [-15, 'the site says little of grants'],
};

/** `fit` says how well folded words name the page that is wanted, from 0 to 1. */
function linksThatFit(
  page: Page,
  fit: (folded: string) => number,
  doubt: (link: PageLink) => Sign = () => false,
): SectionLink[] {
  const home = new URL(page.address);
  const found = pageLinks(page).flatMap(link => {
    const title = squash(link.text.split('\n')[0] ?? '');
    const url = new URL(link.url);
    const segments = pathSegments(url);
    const [byText, byPath] = [fit(fold(title)), fit(fold(segments.at(-1) ?? ''))];
    if (!(byText || byPath) || !isOwnSite(link.url, page.address)) return [];
    const isPartOfThis =
      withoutFragment(link.url) === withoutFragment(page.address) || (!segments.length && !url.search);
    if (isPartOfThis && !url.hash) return [];
    const weight = weighed(
      24 + 50 * Math.max(byText, byPath - 0.1),
      [...PLACES[link.place]],
      byText > 0 && byPath > 0 && [10 * Math.min(byText, byPath), 'its words and its address agree'],
      doubt(link),
      isPartOfThis && [-12, 'a part of the homepage'],
      url.host.replace(/^www\./, '') !== home.host.replace(/^www\./, '') && [-12, 'on another host'],
      segments.length > 2 && [-3 * (segments.length - 2), 'deep in the site'],
      isDocument(link.url)
        ? [-4, 'a document']
        : looksLikePost(link.url) && Math.max(byText, byPath) < 1 && [-15, 'may be a post'],
    );
    const value = isPartOfThis ? link.url : withoutFragment(link.url);
    return {
      value,
      title: clip(title || (segments.at(-1) ?? ''), 80),
      quote: title || (link.element.attribs.href ?? ''),
      ...weight,
    };
  });
  return distinct(found, ({value}) => value.replace(/^https?:\/\/(?:www\.)?|\/$/g, '')).filter(
    ({confidence}) => confidence >= WORTH_A_LOOK,
  );
}

/** The usual words of a section also name pages that are something else. */
function doubtAbout({url, text}: PageLink, section: Section, page: Page): Sign {
  const words = fold(text);
  const segments = pathSegments(new URL(url)).map(fold);
  const fit = sectionFit(section, words);
  if (fit < 1 && JOBS_OR_STUDY.test(`${segments.join(' ')} ${words}`)) return [-40, 'about jobs or joining'];
  if (SECTIONS.some(other => other !== section && sectionFit(other, segments.at(-1) ?? '') === 1) && fit < 1)
    return [-15, 'its address is another page’s'];
  return SECTION_DOUBTS[section]?.(page, words, segments) ?? false;
}

/** The links to one of the pages that most sites have, best first, before any has been opened. */
export const sectionLinks = oncePerAnd((page: Page, section: Section, name: string): SectionLink[] => {
  const fit = (folded: string): number => {
    const [, lead, rest = ''] = /^(about|contact|uber|over|sobre) (?:the )?(.+)/.exec(folded) ?? [];
    // "About Acme" is "About".
    const isOwn =
      lead !== undefined && rest.split(' ').length <= name.split(' ').length + 1 && namesOwner(page, name, rest);
    return sectionFit(section, isOwn ? (lead === 'contact' ? lead : 'about') : folded);
  };
  return linksThatFit(page, fit, link => doubtAbout(link, section, page));
});

/** The links to a page about some words. Commas part alternatives, as in "volunteering, get involved". */
export function topicLinks(page: Page, topic: string): SectionLink[] {
  const stemsOf = (text: string): string[] => meaningfulWords(text).map(stem);
  const alternatives = topic
    .split(/[,;\n]| or /)
    .map(stemsOf)
    .filter(stems => stems.length);
  const fit = (folded: string): number => {
    const given = stemsOf(folded);
    const fits = alternatives.map(wanted => {
      const shared = wanted.filter(each => given.includes(each)).length;
      return (shared / wanted.length) * Math.max(0.5, 1 - 0.15 * (given.length - shared));
    });
    return Math.max(0, ...fits);
  };
  return linksThatFit(page, fit);
}
