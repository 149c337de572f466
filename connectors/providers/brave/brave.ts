import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, oneRequest} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {hitsOf, listed, noting} from '../shared/hits.ts';
import {endpoint, limitParam, queryParam, timeRangeParam, Unsendable} from '../shared/params.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';
import {markupToText} from '../shared/text.ts';
import {bravePlace} from './places.ts';

const BRAVE = {name: 'Brave', keyed: true};

/** An empty search has no `web` at all, so `type` is what tells it from a foreign reply. */
const Body = z
  .object({
    type: maybeText,
    query: maybe(z.object({altered: maybeText})),
    web: z.object({results: entries}).optional(),
  })
  .refine(({type, web}) => type === 'search' || web);
const Result = z.object({
  url: z.string(),
  title: maybeText,
  description: maybeText,
  page_age: maybeText,
  profile: maybe(z.object({name: maybeText})),
});
const Fault = z.object({loc: z.array(z.unknown()), msg: z.string()});
const Refusal = z.object({
  error: z.object({code: maybeText, detail: maybeText, meta: maybe(z.object({errors: z.array(Fault)}))}),
});

function request(input: ConnectorInput): OutboundRequest {
  const q = queryParam(input);
  if (q.length > 400 || q.split(' ').length > 50)
    throw new Unsendable('Brave takes 400 characters or 50 words at most.');
  const range = timeRangeParam(input);
  const url = endpoint(input, '/res/v1/web/search', {
    q,
    count: limitParam(input, 10, 20),
    freshness: range && `p${range.name[0]}`,
    ...bravePlace(input),
  });
  const key = {in: 'header', name: 'x-subscription-token'} as const;
  return {method: 'GET', url, headers: ACCEPT_JSON, purpose: 'search', key};
}

function refusal(reply: HttpReply): Interpretation {
  const {code = '', detail, meta} = readJson(reply, Refusal)?.error ?? {};
  if (/TOKEN_INVALID/.test(code)) return {...failure('bad-key', saying('Brave rejected the key', detail)), credits: 0};
  if (/QUOTA|USAGE_LIMIT/.test(code)) {
    return {...failure('no-credit', saying('Brave’s quota is spent', detail)), credits: 0};
  }
  const faults = meta?.errors.map(({loc, msg}) => `${loc.at(-1)}: ${msg}`).join('; ');
  return serviceFailure(BRAVE, reply, faults || detail);
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return refusal(reply);
  const hits = hitsOf(body.web?.results ?? [], Result, result => ({
    url: result.url,
    title: markupToText(result.title),
    excerpt: markupToText(result.description),
    publisher: result.profile?.name,
    publishedAt: readDate(result.page_age, {now}),
  }));
  const altered = body.query?.altered;
  return noting({...listed(BRAVE.name, hits), credits: 1}, altered && `Brave searched for “${altered}” instead.`);
}

export const braveConnector = oneRequest(request, interpret);
