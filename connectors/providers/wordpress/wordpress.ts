import {z} from 'zod';
import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {wordpressApi} from '../../pages/declared-feeds.ts';
import {loadPage, resolveUrl} from '../../pages/load-page.ts';
import {readDate} from '../../pages/read-date.ts';
import {ACCEPT_JSON, type Steps, severalRequests} from '../shared/define.ts';
import {failure, isSuccess, isWebPage, pageFailure, saying} from '../shared/failure.ts';
import {hitsOf, listed, nothing} from '../shared/hits.ts';
import {addressParam, limitParam, type Query, textParam, withQuery} from '../shared/params.ts';
import {entries, maybe, maybeText, readJson} from '../shared/reply.ts';
import {htmlToText} from '../shared/text.ts';

const POSTS = 'wp/v2/posts';
const ROOT_IN_HEADER = /<([^>]+)>;\s*rel="?https:\/\/api\.w\.org\//;

const Rendered = maybe(z.object({rendered: z.string()}));
const Post = z.object({link: z.string(), date_gmt: maybeText, title: Rendered, excerpt: Rendered});
const Refusal = z.object({code: z.string(), message: maybeText});

/** Sites without readable addresses take the route as a parameter. */
function postsRequest(root: string, query: Query): OutboundRequest {
  const url = URL.parse(root)?.searchParams.has('rest_route')
    ? withQuery(root, {rest_route: `/${POSTS}`, ...query})
    : withQuery(root.replace(/\/?(\?.*)?$/, `/${POSTS}$1`), query);
  return {method: 'GET', url, headers: ACCEPT_JSON, purpose: 'posts', crawl: true};
}

const declaredRoot = (page: HttpReply): string | null =>
  resolveUrl(ROOT_IN_HEADER.exec(page.headers.link ?? '')?.[1], page.url) ?? wordpressApi(loadPage(page));

function refusal(reply: HttpReply): Interpretation {
  const refused = readJson(reply, Refusal);
  if (refused?.code === 'rest_post_invalid_page_number') return nothing('The site has no more posts.');
  if (!refused || reply.status === 429 || reply.status >= 500) return pageFailure('a list of WordPress posts', reply);
  if (reply.status === 400) return failure('bad-query', saying('WordPress refused the request', refused.message));
  return failure('blocked', saying('The site keeps its WordPress API closed', refused.message), 'Try its feed.');
}

function interpret(reply: HttpReply, {now}: ConnectorInput): Interpretation {
  const posts = readJson(reply, entries);
  if (!posts || !isSuccess(reply.status)) return refusal(reply);
  const hits = hitsOf(posts, Post, post => ({
    url: post.link,
    title: htmlToText(post.title?.rendered),
    excerpt: htmlToText(post.excerpt?.rendered).replace(/\s*\[…\]$/, '…'),
    publishedAt: readDate(`${post.date_gmt}Z`, {now}),
  }));
  return listed('WordPress', hits);
}

function* steps(input: ConnectorInput): Steps {
  const address = addressParam(input);
  const search = textParam(input, 'query');
  const query = {per_page: limitParam(input, 20, 100), search, _fields: 'link,date_gmt,title,excerpt'};
  const givenRoot = /^.*?\/wp-json(?=\/|$)|^.*[?&]rest_route=/.exec(address)?.[0];
  if (givenRoot) return interpret(yield postsRequest(givenRoot, query), input);

  const page = yield {method: 'GET', url: address, purpose: 'page', crawl: true};
  const root = declaredRoot(page);
  if (root) return interpret(yield postsRequest(root, query), input);
  if (!isWebPage(page)) return pageFailure('a web page', page);

  // Many themes remove the link and leave the API in its usual place.
  const guess = yield postsRequest(new URL('/wp-json/', page.url).href, query);
  const result = interpret(guess, input);
  const isAbsent = result.cause === 'gone' || isWebPage(guess);
  return isAbsent && result.cause ? nothing('The site shows no sign of a WordPress API.') : result;
}

export const wordpressConnector = severalRequests(steps, interpret);
