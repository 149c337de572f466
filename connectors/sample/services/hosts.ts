import {SAMPLE_BASE_URLS} from '../base-urls.ts';
import {notFound} from '../html.ts';
import {MASTODON_HOST} from '../profiles.ts';
import {gdelt, googleNews, hackerNews, searxng} from './search-services.ts';
import {blueskyFeed, mastodon, youtubeFeed} from './social.ts';
import {waybackAvailable, waybackCopy} from './wayback.ts';
import {wikidata} from './wikidata.ts';

export type Host = [name: string, answer: (url: URL) => Response];

function service(
  connectorId: string,
  path: string,
  answer: (query: URLSearchParams, base: string) => Response,
  otherwise: Host[1] = notFound,
): Host {
  const base = SAMPLE_BASE_URLS[connectorId] ?? '';
  return [new URL(base).host, url => (url.pathname === path ? answer(url.searchParams, base) : otherwise(url))];
}

export const SERVICE_HOSTS: Host[] = [
  service('searxng', '/search', searxng),
  service('google-news-rss', '/rss/search', googleNews),
  service('gdelt', '/api/v2/doc/doc', gdelt),
  service('wikidata', '/w/api.php', wikidata),
  service('wayback', '/wayback/available', waybackAvailable, waybackCopy),
  service('bluesky', '/xrpc/app.bsky.feed.getAuthorFeed', blueskyFeed),
  service('youtube', '/feeds/videos.xml', youtubeFeed),
  service('hacker-news', '/api/v1/search', hackerNews),
  [MASTODON_HOST, mastodon],
];
