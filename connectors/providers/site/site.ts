import {isWebUrl, shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {PageReading, Platform} from '../../../zero-schema/sheets/fields/field.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Connector, ConnectorInput, Conversation, HttpReply, Interpretation} from '../../connector.ts';
import {ownProfiles} from '../../extractors/profiles/own-profiles.ts';
import {listedPosts} from '../../pages/listed-posts.ts';
import {clip, mainText, type Page, pageTitle} from '../../pages/load-page.ts';
import {confirmWebsite} from './confirm-website.ts';
import {findAnswer} from './find-answer.ts';
import {findFacts} from './find-facts.ts';
import {findNewsPage} from './find-news-page.ts';
import {findPage} from './find-page.ts';
import {failure, openHomepage, siteFacts} from './homepage.ts';
import {openPage, pageKey, readReply, type Steps} from './open-page.ts';
import {openStart, type Start} from './start.ts';
import type {SiteVisit} from './visit.ts';

const TEXT_LENGTH = 20_000;
/** These read the very page that they are given. The others start from the site's root. */
const OF_ONE_PAGE: PageReading['by'][] = ['website', 'articles', 'links', 'text'];
/** A page drawn by JavaScript may still name the organisation, its profiles and its details in its head. */
const IN_THE_HEAD: PageReading['by'][] = ['website', 'profile', 'fact'];

const listOf = (items: Interpretation['items'], noun: string, page: Page): Interpretation =>
  items.length
    ? {outcome: 'found', reason: `${counted(items.length, noun)} on ${shortUrl(page.address)}.`, items}
    : {outcome: 'not_found', reason: `No ${noun} on ${shortUrl(page.address)}.`, items};

function profilesOn(page: Page, name: string, wanted: Platform): Interpretation {
  const items = ownProfiles(page, name)
    .filter(({platform}) => platform === wanted)
    .slice(0, 3)
    .map(({url, handle, confidence, reasons}) => ({url, title: handle, confidence, reasons, details: {handle}}));
  return listOf(items, 'profile', page);
}

function textOn(page: Page): Interpretation {
  const title = pageTitle(page) || shortUrl(page.address);
  return listOf([{url: page.address, title, excerpt: clip(mainText(page), TEXT_LENGTH)}], 'text', page);
}

function* answer(visit: SiteVisit, asked: string, input: ConnectorInput): Steps<Interpretation> {
  const field = fieldOf(input);
  const {reads} = field;
  const {home, name} = visit;
  switch (reads.by) {
    case 'fact':
      return yield* findFacts(visit, field, reads, input.country);
    case 'page':
      return yield* findPage(visit, field, reads, input.params.topic);
    case 'question':
      return yield* findAnswer(visit, input);
    case 'news-page':
      return yield* findNewsPage(home, input);
    case 'profile':
      return profilesOn(home, name, reads.platform);
    case 'website':
      return confirmWebsite(home, asked, name);
    case 'text':
      return textOn(home);
    case 'register':
      return {outcome: 'not_found', reason: 'A site is no register.', items: []};
    case 'articles':
    case 'links':
      return listOf(listedPosts(home), 'post', home);
  }
}

function addressIn(given: string, {website}: ConnectorInput): string | Interpretation {
  const parsed = parseWebsite(given);
  if (parsed.kind === 'address') return isWebUrl(given) && given === website ? given : parsed.url;
  const reason = parsed.kind === 'empty' ? 'There is no website to read.' : `${parsed.why}: “${clip(given, 80)}”.`;
  const advice = 'Fill in the address, or find it with the Website pack.';
  return {outcome: 'error', cause: 'bad-input', reason, advice, items: []};
}

const visitOf = (home: Page, {name, now}: ConnectorInput, notes: string[], host?: Page): SiteVisit => ({
  home,
  host,
  name,
  now,
  notes,
  pages: [home],
  tried: new Set([pageKey(home.address)]),
});

/** Begins a visit to the record's site for another connector, or says why there can be none. */
export function* beginVisit(input: ConnectorInput): Steps<SiteVisit | Interpretation> {
  const asked = addressIn(input.website ?? '', input);
  if (typeof asked !== 'string') return asked;
  const notes: string[] = [];
  const {opened, host} = yield* openStart(asked, input.name, input.now, notes);
  return opened.ok ? visitOf(opened.page, input, notes, host) : {...failure(asked, opened), notes};
}

function* converse(input: ConnectorInput): Conversation {
  const {name, now} = input;
  const {reads, isWebsite} = fieldOf(input);
  const isOfOnePage = OF_ONE_PAGE.includes(reads.by);
  const given = (isOfOnePage && input.params.url?.trim()) || input.website || '';
  const asked = addressIn(given, input);
  if (typeof asked !== 'string') return asked;

  const notes: string[] = [];
  const isHome = isWebsite || given === input.website;
  const {opened, host}: Start = isOfOnePage
    ? {opened: yield* isHome ? openHomepage(asked, now, notes) : openPage(asked, 'list page', now)}
    : yield* openStart(asked, name, now, notes);
  const read = function* (page: Page): Conversation {
    const found = yield* answer(visitOf(page, input, notes, host), asked, input);
    return {...found, notes: [...notes, ...(found.notes ?? [])], facts: siteFacts(page, name)};
  };
  if (opened.ok) return yield* read(opened.page);
  const head = opened.cause === 'unreadable' && IN_THE_HEAD.includes(reads.by) ? opened.page : undefined;
  const found = head && (yield* read(head));
  return found?.outcome === 'found' ? found : {...failure(asked, opened), notes};
}

/** What one saved page answers. The pages that it links to count as refused. */
function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const opened = readReply(reply, input.now);
  if (!opened.ok) return failure(reply.url, opened);
  const {page} = opened;
  const steps = answer(visitOf(page, input, []), input.website ?? reply.url, input);
  let step = steps.next();
  while (!step.done) step = steps.next({ok: false, cause: 'blocked', message: 'Only one page was saved.'});
  return {...step.value, facts: siteFacts(page, input.name)};
}

/** Reads an organisation's own site. It needs no key. */
export const siteConnector: Connector = {converse, interpret};
