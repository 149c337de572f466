import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON} from './define.ts';
import {failure, isSuccess, saying, serviceFailure} from './failure.ts';
import {type Hit, hitsOf, listed, noting} from './hits.ts';
import {codeParam, endpoint, type Query} from './params.ts';
import {entries, maybe, maybeText, readJson} from './reply.ts';

const SERPAPI = {name: 'SerpApi', keyed: true};

/** A row is tried three times, so its last try comes after the hour has turned. */
const HOURLY_CAP_WAIT_SECONDS = 1830;

const Story = z.object({
  link: maybeText,
  title: maybeText,
  snippet: maybeText,
  date: maybeText,
  iso_date: maybeText,
  source: maybe(z.union([z.string(), z.object({name: z.string()}).transform(({name}) => name)])),
});
const Result = Story.extend({highlight: maybe(Story), stories: maybe(z.array(Story))});
const Body = z.object({
  error: maybeText,
  search_metadata: maybe(z.object({status: maybeText})),
  search_information: maybe(z.record(z.string(), z.unknown())),
  organic_results: entries.optional(),
  news_results: entries.optional(),
});

export function serpApiRequest(input: ConnectorInput, query: Query): OutboundRequest {
  const place = {hl: codeParam(input, 'language'), gl: codeParam(input, 'country')?.toLowerCase()};
  return {
    method: 'GET',
    url: endpoint(input, '/search.json', {...query, ...place}),
    headers: ACCEPT_JSON,
    purpose: 'search',
    key: {in: 'query', name: 'api_key'},
    timeoutMs: 60_000,
  };
}

function toHits(result: z.infer<typeof Result>, now: Date): Hit[] {
  const grouped = [result.highlight ?? [], result.stories ?? []].flat();
  return (result.link || !grouped.length ? [result, ...grouped] : grouped).map(story => ({
    url: story.link,
    title: story.title,
    excerpt: story.snippet,
    publisher: story.source,
    publishedAt: readDate(story.iso_date ?? story.date, {now}),
  }));
}

export function readSerpApi(reply: HttpReply, list: 'organic_results' | 'news_results', now: Date): Interpretation {
  const body = readJson(reply, Body);
  const error = body?.error ?? '';
  if (/run out of searches/i.test(error)) {
    return {...failure('no-credit', saying('SerpApi is out of credit', error)), credits: 0};
  }
  if (/invalid api key/i.test(error)) return {...failure('bad-key', 'SerpApi rejected the key.'), credits: 0};
  if (reply.status === 429 && error) {
    const reason = saying('SerpApi’s hourly cap for this plan is reached', error);
    const capped = failure('throttled', reason, 'A batch waits and goes on by itself. Fire a single row again later.');
    return {...capped, retryAfterSeconds: HOURLY_CAP_WAIT_SECONDS, renews: true, credits: 0};
  }
  if (!body || !isSuccess(reply.status)) return serviceFailure(SERPAPI, reply, error);

  const isEmpty = /hasn.t returned any results/i.test(error);
  if (error && !isEmpty) return {...serviceFailure(SERPAPI, reply, error), credits: 0};
  const status = body.search_metadata?.status;
  const isComplete = isEmpty || body[list] || (status === 'Success' && body.search_information);
  if (!isComplete) return serviceFailure(SERPAPI, reply, status !== 'Success' ? status : undefined);

  const hits = hitsOf(body[list] ?? [], Result, result => toHits(result, now));
  const spelling = body.search_information?.spelling_fix;
  return noting(
    {...listed(SERPAPI.name, hits), credits: 1},
    typeof spelling === 'string' && `Google suggests “${spelling}”, and the results may be for that spelling.`,
  );
}
