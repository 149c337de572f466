import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed} from '../shared/hits.ts';
import {looseDate} from '../shared/loose-date.ts';
import {endpoint, limitParam, queryParam, timeRangeParam} from '../shared/params.ts';
import {bodyText, entries, maybeText, parseJson} from '../shared/reply.ts';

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

/** GDELT refuses short quoted phrases and unquoted hyphens, and spells `site:` its own way. */
function inGdeltSyntax(query: string): string {
  return query.replace(/"[^"]*"|[^\s()"]+/g, term => {
    if (term.startsWith('"')) return /^"[\p{L}\p{N}]{1,4}"$/u.test(term) ? term.slice(1, -1) : term;
    if (term.includes(':')) return term.replace(/^(-?)site:/, '$1domainis:');
    return term.replace(/^(-?)([^-]+-.+)$/, '$1"$2"');
  });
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
  return {method: 'GET', url, purpose: 'search', timeoutMs: 45_000};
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
    publishedAt: looseDate(article.seendate, now),
    details: {language: article.language, country: article.sourcecountry},
  }));
  return listed(GDELT.name, hits);
}

export const gdeltConnector = oneRequest(request, interpret);
