import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, oneRequest} from '../shared/define.ts';
import {failure, isSuccess, saying, serviceFailure} from '../shared/failure.ts';
import {type Hit, hitsOf, listed} from '../shared/hits.ts';
import {endpoint, limitParam, textParam, Unsendable} from '../shared/params.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';

const BLUESKY = {name: 'Bluesky', keyed: false};
const ACTOR =
  /^(?:(?:https?:\/\/)?(?:www\.)?bsky\.app\/profile\/)?@?(did:\w+:[\w.:%-]+|[\w-]+(?:\.[\w-]+)+)(?:[/?#].*)?$/i;

const Body = z.object({feed: entries});
const Entry = z.object({
  reason: maybe(z.object({$type: maybeText})),
  post: z.object({
    uri: z.string(),
    author: z.object({handle: z.string(), did: maybeText, displayName: maybeText}),
    record: z.object({text: maybeText, createdAt: maybeText}),
    likeCount: maybe(z.number()),
    repostCount: maybe(z.number()),
  }),
});
const Refusal = z.object({error: maybeText, message: maybeText});

function request(input: ConnectorInput): OutboundRequest {
  const typed = textParam(input, 'url') ?? '';
  const actor = ACTOR.exec(typed)?.[1];
  if (!actor || (typed.includes('/') && !/bsky\.app\/profile\//i.test(typed))) {
    throw new Unsendable(typed ? `This is not a Bluesky profile or handle: ${typed}` : 'There is no Bluesky profile.');
  }
  const query = {actor, filter: 'posts_no_replies', limit: limitParam(input, 20, 100)};
  const url = endpoint(input, '/xrpc/app.bsky.feed.getAuthorFeed', query);
  return {method: 'GET', url, headers: ACCEPT_JSON, purpose: 'posts'};
}

function toHits({post, reason}: z.infer<typeof Entry>, now: Date): Hit[] {
  if (reason && !reason.$type?.endsWith('reasonPin')) return [];
  const {handle, did, displayName} = post.author;
  const profile = `https://bsky.app/profile/${handle === 'handle.invalid' ? did : handle}`;
  return [
    {
      url: `${profile}/post/${post.uri.split('/').at(-1)}`,
      excerpt: post.record.text,
      publisher: displayName || handle,
      publishedAt: readDate(post.record.createdAt, {now}),
      details: {post: true, platform: 'bluesky', authorUrl: profile, likes: post.likeCount, reposts: post.repostCount},
    },
  ];
}

function refusal(reply: HttpReply): Interpretation {
  const {error = '', message = ''} = readJson(reply, Refusal) ?? {};
  if (/profile not found|Account(?:Takedown|Deactivated)/i.test(`${error} ${message}`)) {
    return failure('gone', saying('Bluesky has no such account', message), 'Correct the Bluesky profile.');
  }
  return serviceFailure(BLUESKY, reply, message || error);
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const body = readJson(reply, Body);
  if (!body || !isSuccess(reply.status)) return refusal(reply);
  const hits = hitsOf(body.feed, Entry, entry => toHits(entry, now));
  return listed(BLUESKY.name, hits);
}

export const blueskyConnector = oneRequest(request, interpret);
