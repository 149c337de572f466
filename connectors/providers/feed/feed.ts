import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {declaredFeeds} from '../../pages/declared-feeds.ts';
import {loadPage} from '../../pages/load-page.ts';
import {type Steps, severalRequests} from '../shared/define.ts';
import {isSuccess, isWebPage, pageFailure} from '../shared/failure.ts';
import {keepNewest, listed, nothing} from '../shared/hits.ts';
import {addressParam, limitParam} from '../shared/params.ts';
import {readFeed} from './read-feed.ts';

const request = (url: string, purpose: string): OutboundRequest => ({method: 'GET', url, purpose, crawl: true});

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  const hits = isSuccess(reply.status) ? readFeed(reply, input.now) : undefined;
  if (!hits) return pageFailure('a feed', reply);
  return {...keepNewest(listed('The feed', hits), limitParam(input, 100, 500)), facts: {feeds: [reply.url]}};
}

function* steps(input: ConnectorInput): Steps {
  const reply = yield request(addressParam(input), 'feed or page');
  const direct = interpret(reply, input);
  if (direct.cause !== 'unreadable' || !isWebPage(reply)) return direct;
  const [feed] = declaredFeeds(loadPage(reply));
  return feed ? interpret(yield request(feed, 'feed'), input) : nothing('This is a page that declares no feed.');
}

export const feedConnector = severalRequests(steps, interpret);
