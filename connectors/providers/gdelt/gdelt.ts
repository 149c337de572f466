import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed} from '../shared/hits.ts';
import {endpoint, limitParam, queryParam, timeRangeParam} from '../shared/params.ts';
import {bodyText, entries, maybeText, parseJson} from '../shared/reply.ts';
import {oneLine} from '../shared/text.ts';

const GDELT = {name: 'GDELT', keyed: false};
const HISTORY_DAYS = 90;
/** GDELT asks for five seconds, but keeps refusing for longer once it has begun. */
const COOL_DOWN_SECONDS = 30;

const Body = z.union([z.object({articles: entries}), z.strictObject({}).transform(() => ({articles: []}))]);
const Article = z.object({
  url: z.string(),
  title: maybeText,
  seendate: maybeText,
  domain: maybeText,
  language: maybeText,
  sourcecountry: maybeText,
});

const SHORT_WORD = /^-?[\p{sc=Latin}\p{N}]{1,2}$/u;
const AFTER_A_NAME = ['said', 'has', 'will', 'announced'];

/** GDELT takes no word under three characters. It searches English translations, so a phrase can carry the name. */
function shortName(name: string, isAmongOthers: boolean): string {
  const phrases = AFTER_A_NAME.map(word => `"${name} ${word}"`).join(' OR ');
  return isAmongOthers ? phrases : `(${phrases})`;
}

/** GDELT refuses short words, short quoted phrases and unquoted hyphens, and spells `site:` its own way. */
function inGdeltSyntax(query: string): string {
  const terms = query.replace(/"[^"]*"|[^\s()"]+/g, (term, at: number) => {
    const word = /^"[\p{L}\p{N}]{1,4}"$/u.test(term) ? term.slice(1, -1) : term;
    if (word.startsWith('"') || term === 'OR') return term;
    if (word.includes(':')) return word.replace(/^(-?)site:/, '$1domainis:');
    if (!SHORT_WORD.test(word)) return word.replace(/^(-?)([^-]+-.+)$/, '$1"$2"');
    const isAmongOthers = /\([^)]*$/.test(query.slice(0, at));
    const isName = word !== term || word === query || isAmongOthers || /^[A-Z\d]{2}$/.test(word);
    return isName ? shortName(word, isAmongOthers) : '';
  });
  return oneLine(terms);
}

function request(input: ConnectorInput): OutboundRequest {
  const url = endpoint(input, '/api/v2/doc/doc', {
    query: inGdeltSyntax(queryParam(input)),
    mode: 'artlist',
    format: 'json',
    sort: 'DateDesc',
    maxrecords: limitParam(input, 50, 250),
    timespan: `${Math.min(timeRangeParam(input)?.days ?? HISTORY_DAYS, HISTORY_DAYS)}d`,
  });
  return {method: 'GET', url, purpose: 'search', connectMs: 45_000, timeoutMs: 75_000};
}

/** Titles can hold a bare backslash or a control character, neither of which is JSON. */
const mendJson = (text: string): string =>
  text.replace(/\\(["\\/bfnrt]|u[\da-fA-F]{4})?/g, (all, valid) => (valid ? all : '\\\\')).replace(/\p{Cc}/gu, ' ');

const closeUpPunctuation = (title = ''): string => title.replace(/ ([.,:;?!%)])(?= |$)/g, '$1').replaceAll('( ', '(');

function refusal(reply: HttpReply, text: string): Interpretation {
  if (reply.status === 429 || /^please limit requests/i.test(text)) {
    return {...failure('throttled', 'GDELT is limiting requests.'), retryAfterSeconds: COOL_DOWN_SECONDS};
  }
  const isAboutQuery = /^[^<{[]*(?:quer(?:y|ies)|keyword|phrase|clause|timespan)/i.test(text);
  if (isSuccess(reply.status) && isAboutQuery) return failure('bad-query', saying('GDELT refused the query', text));
  return serviceFailure(GDELT, reply);
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const text = bodyText(reply).trim();
  const body = parseJson(mendJson(text), Body);
  if (!body || !isSuccess(reply.status)) return refusal(reply, text);
  const hits = hitsOf(body.articles, Article, article => ({
    url: article.url,
    title: closeUpPunctuation(article.title),
    publisher: article.domain,
    publishedAt: readDate(article.seendate, {now}),
    details: {language: article.language, country: article.sourcecountry},
  }));
  return listed(GDELT.name, hits);
}

export const gdeltConnector = oneRequest(request, interpret);
