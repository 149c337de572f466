import {parseWebsite} from '../../../zero-schema/core/links/website.ts';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readFeed} from '../feed/read-feed.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess, pageFailure} from '../shared/failure.ts';
import {listed} from '../shared/hits.ts';
import {limitParam, textParam, Unsendable, withQuery} from '../shared/params.ts';

/** "@name@server", alone or as another server shows it. */
const FULL_HANDLE = /(?:^@?|\/@)([\w.-]+)@([\w-]+(?:\.[\w-]+)+)\/?$/;
const PROFILE_PATH = /^\/(?:@|users\/)([\w.-]+?)(?:\.rss)?(?:\/|$)/;

function profileAddress(typed: string): string {
  const handle = FULL_HANDLE.exec(typed);
  if (handle) return `https://${handle[2]}/@${handle[1]}`;
  const address = parseWebsite(typed);
  const url = address.kind === 'address' ? new URL(address.url) : undefined;
  const user = PROFILE_PATH.exec(url?.pathname ?? '')?.[1];
  if (url && user) return `${url.origin}/@${user}`;
  throw new Unsendable(typed ? `This is not a Mastodon profile: ${typed}` : 'There is no Mastodon profile.');
}

function request(input: ConnectorInput): OutboundRequest {
  const feed = `${profileAddress(textParam(input, 'url') ?? '')}.rss`;
  return {method: 'GET', url: withQuery(feed, {limit: limitParam(input, 20, 200)}), purpose: 'posts'};
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  if (reply.status === 404) {
    const advice = 'Open the profile to check it. Some servers keep the feeds of real accounts closed.';
    return failure('gone', 'The server has no public feed for this account (404).', advice);
  }
  const hits = isSuccess(reply.status) ? readFeed(reply, now) : undefined;
  if (!hits) return pageFailure('a Mastodon feed', reply);
  const about = {post: true, platform: 'mastodon', authorUrl: reply.url.replace(/\.rss(?:\?.*)?$/, '')};
  // A post's title is generic or absent, so its opening words stand in.
  const posts = hits.map(hit => ({...hit, title: hit.excerpt ? '' : hit.title, details: {...hit.details, ...about}}));
  return listed('Mastodon', posts);
}

export const mastodonConnector = oneRequest(request, interpret);
