import {isWebUrl, shortUrl} from '../../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {PLATFORMS} from '../../../zero-schema/sheets/fields/profiles.ts';
import type {Connector, ConnectorInput, Conversation, HttpReply, Interpretation} from '../../connector.ts';
import {ownProfiles} from '../../extractors/profiles/own-profiles.ts';
import {listedPosts} from '../../pages/listed-posts.ts';
import {clip, mainText, type Page, pageTitle} from '../../pages/load-page.ts';
import {confirmWebsite} from './confirm-website.ts';
import {findNewsPage, MOST_OFFERED} from './find-news-page.ts';
import {failure, openHomepage, siteFacts} from './homepage.ts';
import {indexCandidates} from './index-candidates.ts';
import {openPage, readReply} from './open-page.ts';

const TEXT_LENGTH = 20_000;

const listOf = (items: Interpretation['items'], noun: string, page: Page): Interpretation =>
  items.length
    ? {outcome: 'found', reason: `${counted(items.length, noun)} on ${shortUrl(page.address)}.`, items}
    : {outcome: 'not_found', reason: `No ${noun} on ${shortUrl(page.address)}.`, items};

/** What one page answers, with no further request. */
function answerFrom(page: Page, asked: string, {want, name}: ConnectorInput): Interpretation {
  if (want === 'news-page') return listOf(indexCandidates(page, name).slice(0, MOST_OFFERED), 'likely news page', page);
  if (want === 'website') return confirmWebsite(page, asked, name);
  if (want === 'articles' || want === 'links') return listOf(listedPosts(page), 'post', page);
  if (want === 'text')
    return listOf(
      [
        {
          url: page.address,
          title: pageTitle(page) || shortUrl(page.address),
          excerpt: clip(mainText(page), TEXT_LENGTH),
        },
      ],
      'text',
      page,
    );
  const items = ownProfiles(page, name)
    .filter(({platform}) => platform === want)
    .slice(0, 3)
    .map(({url, handle, confidence, reasons}) => ({url, title: handle, confidence, reasons, details: {handle}}));
  return listOf(items, 'profile', page);
}

function* converse(input: ConnectorInput): Conversation {
  const {want, name, now} = input;
  const homeOnly = want === 'news-page' || PLATFORMS.some(platform => platform === want);
  const given = (!homeOnly && input.params.url?.trim()) || input.website || '';
  const parsed = parseWebsite(given);
  if (parsed.kind !== 'address') {
    const reason = parsed.kind === 'empty' ? 'There is no website to read.' : `${parsed.why}: “${clip(given, 80)}”.`;
    return {
      outcome: 'error',
      cause: 'bad-input',
      reason,
      advice: 'Fill in the address, or find it with the Website pack.',
      items: [],
    };
  }
  const asked = isWebUrl(given) && given === input.website ? given : parsed.url;

  const notes: string[] = [];
  const isHome = homeOnly || want === 'website' || given === input.website;
  const opened = yield* isHome ? openHomepage(asked, now, notes) : openPage(asked, 'list page', now);
  // A page drawn by JavaScript may still name the organisation and its profiles in its head.
  const headOnly =
    !opened.ok && opened.cause === 'unreadable' && want !== 'news-page' && want !== 'text' && opened.page;
  if (headOnly) {
    const answer = answerFrom(headOnly, asked, input);
    if (answer.outcome === 'found') return {...answer, notes, facts: siteFacts(headOnly, name)};
  }
  if (!opened.ok) return {...failure(asked, opened), notes};

  const {page} = opened;
  const answer = want === 'news-page' ? yield* findNewsPage(page, input) : answerFrom(page, asked, input);
  return {...answer, notes: [...notes, ...(answer.notes ?? [])], facts: siteFacts(page, name)};
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const opened = readReply(reply, input.now);
  if (!opened.ok) return failure(reply.url, opened);
  return {...answerFrom(opened.page, input.website ?? reply.url, input), facts: siteFacts(opened.page, input.name)};
}

/** Reads an organisation's own site. It needs no key. */
export const siteConnector: Connector = {converse, interpret};
