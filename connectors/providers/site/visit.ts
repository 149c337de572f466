import {shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import type {FailureCause} from '../../../zero-schema/sheets/targets/outcome.ts';
import type {Interpretation} from '../../connector.ts';
import {sectionLinks} from '../../extractors/facts/section-links.ts';
import type {Section} from '../../extractors/facts/sections.ts';
import {isDocument} from '../../pages/listed-posts.ts';
import type {Page} from '../../pages/load-page.ts';
import {isOwnSite} from '../../pages/own-site.ts';
import {isSamePage} from '../../pages/soft-404.ts';
import {failure} from './homepage.ts';
import {isSameAddress, type Opened, openPage, pageKey, type Steps, type Unopened} from './open-page.ts';

/** What one fire knows of a site. Every field starts from the same page and takes the same links, so reads are shared. */
export type SiteVisit = {
  home: Page;
  /** The homepage of somebody else's site, when the organisation has only a corner of it. */
  host?: Page;
  name: string;
  now: Date;
  notes: string[];
  /** The pages that have been read, the homepage first. */
  pages: Page[];
  tried: Set<string>;
  /** The first linked page that is there but could not be read. Finding nothing then proves nothing. */
  missed?: {url: string; opened: Unopened};
};

const WORTH_OPENING = 55;
const ABSENT: FailureCause[] = ['gone', 'unreadable', 'dns'];

/** On somebody else's site, the menu leads to that site's pages. */
export function isWithin({home, host}: SiteVisit, url: string): boolean {
  const corner = pageKey(home.address).replace(/\/[^/]+\.\w+$|\?.*/, '');
  return host ? `${pageKey(url)}/`.startsWith(`${corner}/`) : true;
}

/** Opens a linked page. One that only leads back to the homepage, or off the site, is gone. */
export function* openLinked(visit: SiteVisit, url: string, purpose: string): Steps<Opened> {
  const {home, now, notes} = visit;
  visit.tried.add(pageKey(url));
  let opened = yield* openPage(url, purpose, now);
  if (opened.ok && (isSameAddress(opened.page.address, home.address) || isSamePage(opened.page, home)))
    opened = {ok: false, cause: 'gone', why: 'is the homepage again (soft 404)'};
  if (opened.ok && !isOwnSite(opened.page.address, home.address))
    opened = {ok: false, cause: 'unreadable', why: `leads to another site, ${shortUrl(opened.page.address)}`};
  if (opened.ok) visit.pages.push(opened.page);
  else notes.push(`${shortUrl(url)} ${opened.why}`);
  if (!opened.ok && !ABSENT.includes(opened.cause)) visit.missed ??= {url, opened};
  return opened;
}

/** What a visit that found nothing comes to. */
export const nothingFound = ({missed}: SiteVisit, reason: string): Interpretation => {
  if (!missed) return {outcome: 'not_found', reason, items: []};
  const failed = failure(missed.url, missed.opened);
  return {...failed, reason: `${reason} ${failed.reason}`};
};

/** Opens the best link to a section that has not been tried, from any page read so far. */
export function* openSection(visit: SiteVisit, section: Section): Steps<Page | undefined> {
  const link = visit.pages
    .flatMap(page => sectionLinks(page, section, visit.name))
    .find(
      ({value, confidence}) =>
        confidence >= WORTH_OPENING && !visit.tried.has(pageKey(value)) && !isDocument(value) && isWithin(visit, value),
    );
  const opened = link && (yield* openLinked(visit, link.value, `${section} page`));
  return opened?.ok ? opened.page : undefined;
}
