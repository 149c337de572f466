import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {BEARER_KEY, oneRequest, postJson} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed} from '../shared/hits.ts';
import {markdownExcerpt} from '../shared/markdown-excerpt.ts';
import {choiceParam, endpoint, limitParam, queryParam, timeRangeParam} from '../shared/params.ts';
import {splitSites} from '../shared/query-text.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const TAVILY = {name: 'Tavily', keyed: true};
const PLAN_LIMITS = [432, 433];

const Body = z.object({results: entries, usage: maybe(z.object({credits: z.number()}))});
const Result = z.object({url: z.string(), title: maybeText, content: maybeText, published_date: maybeText});
const Refusal = z.object({detail: z.object({error: z.string()})});

function request(input: ConnectorInput): OutboundRequest {
  const {words, sites} = splitSites(queryParam(input));
  const body = {
    query: words || sites.join(' '),
    include_domains: sites.length ? sites : undefined,
    topic: choiceParam(input, 'topic', ['general', 'news', 'finance']),
    time_range: timeRangeParam(input)?.name,
    max_results: limitParam(input, 10, 20),
    search_depth: 'basic',
    include_usage: true,
  };
  return {...postJson(endpoint(input, '/search'), body), purpose: 'search', key: BEARER_KEY, timeoutMs: 45_000};
}

function refusal(reply: HttpReply): Interpretation {
  const words = readJson(reply, Refusal)?.detail.error;
  if (!PLAN_LIMITS.includes(reply.status)) return serviceFailure(TAVILY, reply, words);
  return {...failure('no-credit', saying('Tavily’s credit limit is reached', words)), credits: 0};
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return refusal(reply);
  const hits = hitsOf(body.results, Result, ({url, title, content, published_date}) => ({
    url,
    title,
    excerpt: markdownExcerpt(content),
    publishedAt: readDate(published_date, {now}),
  }));
  return {...listed(TAVILY.name, hits), credits: body.usage?.credits ?? 1};
}

export const tavilyConnector = oneRequest(request, interpret);
