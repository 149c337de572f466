import {anyFieldFor, CATALOGUE, type ConnectorId} from '../zero-schema/catalogue.ts';
import type {Connector, ConnectorInput} from './connector.ts';
import {blueskyConnector} from './providers/bluesky/bluesky.ts';
import {braveConnector} from './providers/brave/brave.ts';
import {feedConnector} from './providers/feed/feed.ts';
import {firecrawlMapConnector} from './providers/firecrawl-map/firecrawl-map.ts';
import {firecrawlScrapeConnector} from './providers/firecrawl-scrape/firecrawl-scrape.ts';
import {gdeltConnector} from './providers/gdelt/gdelt.ts';
import {googleNewsRssConnector} from './providers/google-news-rss/google-news-rss.ts';
import {hackerNewsConnector} from './providers/hacker-news/hacker-news.ts';
import {jinaConnector} from './providers/jina/jina.ts';
import {mastodonConnector} from './providers/mastodon/mastodon.ts';
import {modelConnector} from './providers/model/model.ts';
import {propublicaConnector} from './providers/propublica/propublica.ts';
import {reconcileConnector} from './providers/reconcile/reconcile.ts';
import {rorConnector} from './providers/ror/ror.ts';
import {searxngConnector} from './providers/searxng/searxng.ts';
import {serpapiConnector} from './providers/serpapi/serpapi.ts';
import {serpapiNewsConnector} from './providers/serpapi-news/serpapi-news.ts';
import {siteConnector} from './providers/site/site.ts';
import {tavilyConnector} from './providers/tavily/tavily.ts';
import {valyuConnector} from './providers/valyu/valyu.ts';
import {waybackConnector} from './providers/wayback/wayback.ts';
import {wikidataConnector} from './providers/wikidata/wikidata.ts';
import {wordpressConnector} from './providers/wordpress/wordpress.ts';
import {youtubeConnector} from './providers/youtube/youtube.ts';

export const CONNECTORS: Partial<Record<ConnectorId, Connector>> = {
  site: siteConnector,
  feed: feedConnector,
  wordpress: wordpressConnector,
  wikidata: wikidataConnector,
  'google-news-rss': googleNewsRssConnector,
  gdelt: gdeltConnector,
  searxng: searxngConnector,
  jina: jinaConnector,
  wayback: waybackConnector,
  bluesky: blueskyConnector,
  mastodon: mastodonConnector,
  youtube: youtubeConnector,
  'hacker-news': hackerNewsConnector,
  serpapi: serpapiConnector,
  'serpapi-news': serpapiNewsConnector,
  'firecrawl-map': firecrawlMapConnector,
  'firecrawl-scrape': firecrawlScrapeConnector,
  tavily: tavilyConnector,
  brave: braveConnector,
  valyu: valyuConnector,
  model: modelConnector,
  propublica: propublicaConnector,
  ror: rorConnector,
  reconcile: reconcileConnector,
};

/** What a connector is asked; the caller adds the settings and the time. */
export type Probe = Pick<ConnectorInput, 'name' | 'website' | 'want' | 'params'>;

const PROBE_SITE = 'https://example.com/';

/** For connectors that need more than any page or any word. */
const PROBE_PARAMS: Partial<Record<ConnectorId, Record<string, string>>> = {
  feed: {url: 'https://wordpress.org/news/feed/'},
  wordpress: {url: 'https://wordpress.org/news/wp-json/'},
  bluesky: {url: 'bsky.app'},
  mastodon: {url: 'https://mastodon.social/@Mastodon'},
  youtube: {url: '@YouTube'},
};

/** The cheapest fire that shows whether a connector works. Both "found" and "nothing found" mean that it does. */
export function probeInput(id: ConnectorId): Probe {
  const {params} = CATALOGUE[id];
  const usual: Record<string, string> = {query: 'Wikipedia', url: PROBE_SITE, limit: '1', ...PROBE_PARAMS[id]};
  return {
    name: 'Wikipedia',
    website: id === 'site' ? PROBE_SITE : null,
    want: anyFieldFor(id),
    params: Object.fromEntries(Object.entries(usual).filter(([name]) => params.some(param => param.name === name))),
  };
}
