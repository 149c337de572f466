import type {ConnectorInput, HttpReply, Interpretation, OutboundRequest} from '../../connector.ts';
import {readFeed} from '../feed/read-feed.ts';
import {oneRequest} from '../shared/define.ts';
import {failure, isSuccess, serviceFailure} from '../shared/failure.ts';
import {type Hit, keepNewest, listed} from '../shared/hits.ts';
import {codeParam, endpoint, limitParam, queryParam, timeRangeParam} from '../shared/params.ts';

const GOOGLE_NEWS = {name: 'Google News', keyed: false};
const MOST_ITEMS = 200;

/** An edition is a country and a language that is spoken there. */
const homeOf = (language: string): string => new Intl.Locale(language).maximize().region ?? 'US';

function request(input: ConnectorInput): OutboundRequest {
  const range = timeRangeParam(input);
  const [language = 'en', region] = codeParam(input, 'language')?.split('-') ?? [];
  const country = (codeParam(input, 'country') ?? region ?? homeOf(language)).toUpperCase();
  const url = endpoint(input, '/rss/search', {
    q: queryParam(input) + (range ? ` when:${range.days}d` : ''),
    hl: `${language}-${country}`,
    gl: country,
    ceid: `${country}:${language}`,
  });
  return {method: 'GET', url, purpose: 'search'};
}

/** The description only repeats the headline, and the link is Google's own, which hides the article's address. */
function toMention({url, title, publisher, publishedAt, details}: Hit): Hit {
  const suffix = ` - ${publisher}`;
  return {
    url,
    title: title?.endsWith(suffix) ? title.slice(0, -suffix.length) : title,
    publisher: details?.publisherUrl ? publisher : undefined,
    publishedAt,
    details: {...details, unresolved: URL.parse(url ?? '')?.pathname.startsWith('/rss/articles/')},
  };
}

function interpret(reply: HttpReply, input: ConnectorInput): Interpretation {
  if (reply.status === 503) return failure('throttled', 'Google News is turning requests away (503).');
  const hits = isSuccess(reply.status) ? readFeed(reply, input.now) : undefined;
  if (!hits) return serviceFailure(GOOGLE_NEWS, reply);
  return keepNewest(listed(GOOGLE_NEWS.name, hits.map(toMention)), limitParam(input, MOST_ITEMS, MOST_ITEMS));
}

export const googleNewsRssConnector = oneRequest(request, interpret);
