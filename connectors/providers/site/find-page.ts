import {counted} from '../../../zero-schema/core/words.ts';
import type {Field, LinkReading} from '../../../zero-schema/sheets/fields/field.ts';
import type {FoundItem, Interpretation} from '../../connector.ts';
import {type SectionLink, sectionLinks, topicLinks} from '../../extractors/facts/section-links.ts';
import {isSection} from '../../extractors/facts/sections.ts';
import {passagesOf, searchPassages} from '../../extractors/passages.ts';
import {isDocument} from '../../pages/listed-posts.ts';
import {clip, mainText, type Page} from '../../pages/load-page.ts';
import {failure} from '../shared/failure.ts';
import {type Checked, PREVIEW_LENGTH, refused, unopened} from './confirm-index.ts';
import {isSameAddress, pageKey, type Steps} from './open-page.ts';
import {isWithin, openLinked, openSection, type SiteVisit} from './visit.ts';

const ENOUGH = 70;
const MOST_OPENED = 3;
const MOST_OFFERED = 3;

/** A kind of page: the links that may lead to it, and whether an opened page is one. */
type Sought = {linksOn(page: Page): SectionLink[]; isOne(page: Page): boolean};

function soughtBy({role}: LinkReading, topic: string, name: string): Sought {
  if (role) return {linksOn: page => sectionLinks(page, role, name), isOne: page => isSection(page, role)};
  const isAbout = (page: Page): boolean =>
    topic
      .split(/[,;\n]/)
      .some(words => searchPassages(passagesOf(mainText(page)), words).some(({coverage}) => coverage === 1));
  return {linksOn: page => topicLinks(page, topic), isOne: isAbout};
}

function* check(
  {value: url, title, confidence, reasons}: SectionLink,
  sought: Sought,
  visit: SiteVisit,
): Steps<Checked | undefined> {
  const candidate = {url, title, confidence, reasons};
  if (isDocument(url)) return unopened(candidate, 'a document, not opened');
  const known = visit.pages.find(page => isSameAddress(page.address, url));
  if (known === visit.home) return {...candidate, details: {verified: true}};
  const opened = known ? {ok: true as const, page: known} : yield* openLinked(visit, url, 'likely page');
  if (!opened.ok) return opened.cause === 'gone' ? undefined : refused(candidate, opened);
  const isOne = sought.isOne(opened.page);
  return {
    url: opened.page.address,
    title,
    excerpt: clip(mainText(opened.page), PREVIEW_LENGTH),
    confidence: Math.min(98, confidence + (isOne ? 5 : -6)),
    reasons: [...reasons, isOne ? 'opened, and it is one' : 'opened, but it does not say so itself'],
    details: {verified: true},
  };
}

/** The contact, about, team, apply or report page, or the one about some words. */
export function* findPage(visit: SiteVisit, field: Field, reading: LinkReading, words = ''): Steps<Interpretation> {
  const topic = words.trim() || (reading.topic ?? '');
  if (!reading.role && !topic)
    return failure('bad-input', 'The pack does not say what the page is about.', 'Give it a few words.');
  const sought = soughtBy(reading, topic, visit.name);
  const kept: FoundItem[] = [];
  const seen = new Set<string>();
  const isSettled = (): boolean => seen.size === MOST_OPENED || kept.some(({confidence = 0}) => confidence >= ENOUGH);
  function* follow(page: Page): Steps<void> {
    for (const link of sought.linksOn(page)) {
      if (isSettled() || seen.has(pageKey(link.value)) || !isWithin(visit, link.value)) continue;
      seen.add(pageKey(link.value));
      const item = yield* check(link, sought, visit);
      if (item && !kept.some(({url}) => isSameAddress(url, item.url))) kept.push(item);
    }
  }

  yield* follow(visit.home);
  // Teams and reports are often one step further in.
  const about = isSettled() || reading.role === 'about' ? undefined : yield* openSection(visit, 'about');
  if (about) yield* follow(about);
  const items = kept.sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0)).slice(0, MOST_OFFERED);
  const tally = `${counted(visit.pages.length, 'page')} read, ${items.length} kept`;
  return items.length
    ? {outcome: 'found', reason: `${tally}.`, items}
    : {outcome: 'not_found', reason: `No ${field.noun}: ${tally}.`, items};
}
