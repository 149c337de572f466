import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, oneRequest} from '../shared/define.ts';
import {isSuccess, serviceFailure} from '../shared/failure.ts';
import {type Hit, hitsOf, listed} from '../shared/hits.ts';
import {endpoint, limitParam, queryParam, timeRangeParam, withQuery} from '../shared/params.ts';
import {splitSites} from '../shared/query-text.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';
import {htmlToText} from '../shared/text.ts';

const HACKER_NEWS = {name: 'Hacker News', keyed: false};

const Body = z.object({hits: entries});
const Story = z.object({
  objectID: z.string(),
  url: maybeText,
  title: maybeText,
  story_text: maybeText,
  author: maybeText,
  created_at: maybeText,
  points: maybe(z.number()),
  num_comments: maybe(z.number()),
});
const Refusal = z.object({message: maybeText, error: maybeText});

function request(input: ConnectorInput): OutboundRequest {
  const {words, sites} = splitSites(queryParam(input));
  const since = timeRangeParam(input)?.since;
  const url = endpoint(input, '/api/v1/search', {
    query: [...sites, words].join(' ').trim(),
    restrictSearchableAttributes: words ? undefined : 'url',
    tags: 'story',
    hitsPerPage: limitParam(input, 20, 100),
    numericFilters: since && `created_at_i>${Math.floor(since.getTime() / 1000)}`,
  });
  return {method: 'GET', url, headers: ACCEPT_JSON, purpose: 'search'};
}

function toHit(story: z.infer<typeof Story>, now: Date): Hit {
  const discussion = withQuery('https://news.ycombinator.com/item', {id: story.objectID});
  return {
    url: story.url || discussion,
    title: story.title,
    excerpt: htmlToText(story.story_text),
    publisher: story.url ? undefined : HACKER_NEWS.name,
    publishedAt: readDate(story.created_at, {now}),
    details: {discussion, author: story.author, points: story.points, comments: story.num_comments, post: !story.url},
  };
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) {
    const refusal = readJson(reply, Refusal);
    return serviceFailure(HACKER_NEWS, reply, refusal?.message ?? refusal?.error);
  }
  const hits = hitsOf(body.hits, Story, story => toHit(story, now));
  return listed(HACKER_NEWS.name, hits);
}

export const hackerNewsConnector = oneRequest(request, interpret);
