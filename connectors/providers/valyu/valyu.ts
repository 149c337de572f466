import {z} from 'zod';
import {CATALOGUE} from '../../../zero-schema/catalogue.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {oneRequest, postJson} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed, noting} from '../shared/hits.ts';
import {markdownExcerpt} from '../shared/markdown-excerpt.ts';
import {endpoint, limitParam, queryParam, timeRangeParam} from '../shared/params.ts';
import {splitSites} from '../shared/query-text.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const VALYU = {name: 'Valyu', keyed: true};
const PARTIAL = 206;

const Body = z.object({
  success: maybe(z.boolean()),
  error: maybeText,
  results: maybe(entries),
  total_deduction_dollars: maybe(z.number()),
});
/** `content` can also be a table of data, which makes no excerpt. */
const Result = z.object({
  url: z.string(),
  title: maybeText,
  description: maybeText,
  content: maybeText,
  publication_date: maybeText,
});

function request(input: ConnectorInput): OutboundRequest {
  const {words, sites} = splitSites(queryParam(input));
  const body = {
    query: words || sites.join(' '),
    included_sources: sites.length ? sites : undefined,
    search_type: 'web',
    max_num_results: limitParam(input, 5, CATALOGUE.valyu.credits),
    start_date: timeRangeParam(input)?.since.toISOString().slice(0, 10),
  };
  const key = {in: 'header', name: 'x-api-key'} as const;
  return {...postJson(endpoint(input, '/v1/search'), body), purpose: 'search', key, timeoutMs: 45_000};
}

function refusal(reply: HttpReply, error: string | undefined): Interpretation {
  if (!/insufficient (?:credit|balance|fund)/i.test(error ?? '')) return serviceFailure(VALYU, reply, error);
  return {...failure('no-credit', saying('Valyu is out of credit', error)), credits: 0};
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const {success, error, results, total_deduction_dollars: dollars} = readJson(reply, Body) ?? {};
  if (!results || success === false || !isSuccess(reply.status)) return refusal(reply, error);
  const trouble = reply.status === PARTIAL ? error || 'some sources did not answer' : error;
  if (!results.length && trouble && !/^no results/i.test(trouble)) return {...refusal(reply, trouble), credits: 0};
  const hits = hitsOf(results, Result, result => ({
    url: result.url,
    title: result.title,
    excerpt: result.description || markdownExcerpt(result.content),
    publishedAt: readDate(result.publication_date, {now}),
  }));
  const result = {...listed(VALYU.name, hits), credits: results.length};
  return noting(result, trouble && `Valyu adds: ${trouble}`, dollars !== undefined && `Valyu charged $${dollars}.`);
}

export const valyuConnector = oneRequest(request, interpret);
