import type {ConnectorId} from '../../catalogue.ts';
import type {Pack, Step} from '../../sheets/targets/pack.ts';

export const PULSE_BUNDLE = 'entity-pulse';

/** Whose items a pack gathers. It decides what is dropped and how the rest are typed. */
const CATEGORIES = ['official', 'media', 'social'] as const;
export type Category = (typeof CATEGORIES)[number];

export const categoryOf = (pack: Pack): Category | undefined =>
  CATEGORIES.find(category => category === pack.settings?.category);

/** The model where there is one, keywords even where there is, or neither relevance nor a summary. */
export function scoringOf({settings}: Pack): 'model' | 'keywords' | 'none' {
  return settings?.scoring === 'keywords' || settings?.scoring === 'none' ? settings.scoring : 'model';
}

export const WIRES = ['prnewswire.com', 'businesswire.com', 'globenewswire.com'];

const SOCIAL_SITES = ['x.com', 'bsky.app', 'linkedin.com', 'facebook.com', 'instagram.com', 'reddit.com'];

const BRIEF =
  'Grants, funding, gifts and pledges; programmes, plans and partners; studies, prizes, spending and leadership.';
const NAME = '"{{name}}"';
const anyOf = (hosts: string[]): string => `${NAME} (${hosts.map(host => `site:${host}`).join(' OR ')})`;

function step(id: string, connector: ConnectorId, label: string, contentType: string, params: Step['params']): Step {
  return {id, connector, label, contentType, params, inChain: true};
}

/** Paid steps are fired only when asked. */
const paid = (free: Step): Step => ({...free, inChain: false});

function category(kind: Category, key: string, name: string, target: string, steps: Step[]): Pack {
  return {
    key,
    name,
    noun: name.toLowerCase(),
    want: 'articles',
    shape: 'list',
    bundle: PULSE_BUNDLE,
    target,
    identity: {others: []},
    walk: 'all',
    steps,
    settings: {category: kind, brief: BRIEF, scoring: 'model', withinDays: kind === 'media' ? 183 : 365},
  };
}

const [POST, RELEASE, OWN_SOCIAL] = ['official_blog_entry', 'official_press_release', 'official_social_post_item'];
const NEWS_PAGE = {url: '{{News page}}'};

export const PULSE_PACKS: readonly Pack[] = [
  category('official', 'official-updates', 'Official updates', 'Official links', [
    step('feed', 'feed', 'News page feed', POST, NEWS_PAGE),
    step('news-page', 'site', 'News page list', POST, NEWS_PAGE),
    step('site-feed', 'feed', 'Website feed', POST, {}),
    step('wordpress', 'wordpress', 'WordPress', POST, {}),
    step('site', 'site', 'Website list', POST, {}),
    step('site-news', 'google-news-rss', 'Website, Google News', POST, {query: 'site:{{domain}}', timeRange: 'year'}),
    step('wires', 'google-news-rss', 'Wires, Google News', RELEASE, {query: anyOf(WIRES), timeRange: 'year'}),
    step('wires-search', 'searxng', 'Wires, SearXNG', RELEASE, {query: anyOf(WIRES), timeRange: 'year'}),
    step('bluesky', 'bluesky', 'Bluesky', OWN_SOCIAL, {url: '{{Bluesky}}', limit: '20'}),
    step('mastodon', 'mastodon', 'Mastodon', OWN_SOCIAL, {url: '{{Mastodon}}', limit: '20'}),
    step('youtube', 'youtube', 'YouTube', OWN_SOCIAL, {url: '{{YouTube}}', limit: '20'}),
  ]),
  category('media', 'media-mentions', 'Media mentions', 'Media links', [
    step('google-news-rss', 'google-news-rss', 'Google News', 'news_coverage', {query: `${NAME} when:180d`}),
    step('gdelt', 'gdelt', 'GDELT', 'news_coverage', {query: NAME, limit: '250'}),
    step('searxng', 'searxng', 'SearXNG', 'news_coverage', {query: NAME, timeRange: 'year'}),
    step('thematic', 'searxng', 'Round-ups', 'news_coverage', {
      query: `${NAME} ("round-up" OR "to watch" OR "such as" OR "among them")`,
      timeRange: 'year',
    }),
    step('analysis', 'searxng', 'Analyses', 'news_coverage', {
      query: `${NAME} (intitle:analysis OR intitle:investigation OR "case study" OR "in depth")`,
    }),
    paid(step('serpapi-news', 'serpapi-news', 'SerpApi News', 'news_coverage', {query: NAME, timeRange: 'year'})),
    paid(step('tavily', 'tavily', 'Tavily', 'news_coverage', {query: NAME, topic: 'news', timeRange: 'year'})),
  ]),
  category('social', 'social-mentions', 'Social mentions', 'Social links', [
    step('searxng', 'searxng', 'SearXNG', 'social_mention', {query: anyOf(SOCIAL_SITES)}),
    step('mastodon', 'searxng', 'Mastodon, SearXNG', 'social_mention', {query: `${NAME} inurl:mastodon`}),
    step('hacker-news', 'hacker-news', 'Hacker News', 'social_mention', {query: NAME}),
    paid(step('serpapi', 'serpapi', 'SerpApi', 'social_mention', {query: anyOf(SOCIAL_SITES)})),
  ]),
];
