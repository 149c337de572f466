// Invented replies, in the shapes that each service documents.
import {answer} from './loopback.ts';

export const STORY = 'https://gazette.example/2026/seed-library';
const TITLE = 'Seeds & soil';
export const CHANNEL = 'UCabcdefghijklmnopqrstuv';
const DAY = '2026-06-01T00:00:00.000Z';

export const rss = (items = '') =>
  `<?xml version="1.0"?><rss version="2.0"><channel><title>Thornmeade</title>${items}</channel></rss>`;
export const rssItem = (title = 'Seeds &amp; soil', more = '') =>
  `<item><title>${title}</title><link>${STORY}</link><pubDate>Mon, 01 Jun 2026 00:00:00 GMT</pubDate>${more}</item>`;
export const atom = (entries = '') =>
  `<feed xmlns="http://www.w3.org/2005/Atom"><id>urn:feed</id><title>Thornmeade</title>${entries}</feed>`;
export const page = (head = '') => `<!doctype html><html><head>${head}</head><body><p>Welcome</p></body></html>`;
export const WALL = '<html><head><title>Just a moment...</title></head><body>Checking your browser</body></html>';

export const claims = values =>
  Object.fromEntries(Object.entries(values).map(([id, value]) => [id, [{mainsnak: {datavalue: {value}}}]]));
export const entity = (id, label, values, more = {}) => ({
  id,
  labels: {en: {value: label}},
  claims: claims(values),
  ...more,
});
export const wikidataReplies = (...entities) => [
  answer({search: entities.map(({id}) => ({id}))}),
  answer({entities: Object.fromEntries(entities.map(each => [each.id, each]))}),
];

export const POSTS = [{link: STORY, title: {rendered: 'Seeds &#038; soil'}, date_gmt: '2026-06-01T00:00:00'}];
export const VIDEO = `<entry><title>Seeds &amp; soil</title><link href="${STORY}"/><published>${DAY}</published></entry>`;
const blueskyPost = (more = {}) => ({
  post: {
    uri: 'at://did:plc:a/app.bsky.feed.post/3k',
    author: {handle: 'q.example'},
    record: {text: TITLE, createdAt: DAY},
  },
  ...more,
});
export const scraped = (metadata = {}, markdown = '# Seeds\n\nA [library](https://a.example) of **seeds**.') => ({
  success: true,
  data: {markdown, metadata: {url: STORY, title: TITLE, statusCode: 200, ...metadata}},
});
export const jinaPage = (more = {}) => ({code: 200, data: {url: STORY, title: TITLE, content: 'Some text.', ...more}});

const QUERY = {query: '"Thornmeade Trust" news'};
const DATED = {url: STORY, title: TITLE, publishedAt: DAY};
const UNDATED = {url: STORY, title: TITLE};
const NO_RESULTS = {search_metadata: {status: 'Success'}, error: "Google hasn't returned any results for this query."};

/** Per connector: its templates, the path it must ask, replies that hold `item`, and replies that hold nothing. */
export const rorOrganisation = (id, name, more = {}) => ({
  id: `https://ror.org/${id}`,
  names: [{value: name, types: ['ror_display']}],
  ...more,
});

export const SERVICES = {
  propublica: {
    params: {},
    path: '/nonprofits/api/v2/search.json',
    found: [{organizations: [{ein: 12345678, name: 'THORNMEADE TRUST INC', city: 'SALEM', state: 'MA'}]}],
    item: {value: '012345678', title: 'THORNMEADE TRUST INC · SALEM, MA'},
    empty: [{organizations: []}],
  },
  ror: {
    params: {},
    path: '/v2/organizations',
    found: [{items: [rorOrganisation('0abcdef12', 'Thornmeade Trust')]}],
    item: {value: 'https://ror.org/0abcdef12'},
    empty: [{items: []}],
  },
  reconcile: {
    params: {},
    path: '/',
    found: [
      {name: 'Trusts', view: {url: 'https://trusts.example/{{id}}'}},
      {q0: {result: [{id: 'T 1', name: 'Thornmeade Trust', score: 9}]}},
    ],
    item: {value: 'T 1', url: 'https://trusts.example/T%201'},
    empty: [{name: 'Trusts'}, {q0: {result: []}}],
  },
  feed: {params: {url: 'BASE/feed'}, path: '/feed', found: [rss(rssItem())], item: DATED, empty: [rss()]},
  wordpress: {params: {url: 'BASE/wp-json'}, path: '/wp-json/wp/v2/posts', found: [POSTS], item: DATED, empty: [[]]},
  wikidata: {
    params: {},
    path: '/w/api.php',
    found: wikidataReplies(entity('Q1', 'Thornmeade Trust', {P856: 'https://thornmeade.example'})).map(
      ({body}) => body,
    ),
    item: {url: 'https://thornmeade.example/', confidence: 92},
    empty: [{search: []}],
  },
  'google-news-rss': {
    params: QUERY,
    path: '/rss/search',
    found: [rss(rssItem('Seeds &amp; soil - Gazette', '<source url="https://gazette.example">Gazette</source>'))],
    item: {...DATED, publisher: 'Gazette'},
    empty: [rss()],
  },
  gdelt: {
    params: QUERY,
    path: '/api/v2/doc/doc',
    found: [{articles: [{url: STORY, title: TITLE, seendate: '20260601T000000Z'}]}],
    item: DATED,
    empty: [{}],
  },
  searxng: {
    params: QUERY,
    path: '/search',
    found: [{results: [{url: STORY, title: TITLE, publishedDate: null, engines: ['one']}]}],
    item: {...UNDATED, details: {engines: ['one']}},
    empty: [{results: [], unresponsive_engines: []}],
  },
  jina: {
    params: {url: STORY},
    path: `/${STORY}`,
    found: [jinaPage()],
    item: {...UNDATED, details: {text: 'Some text.'}},
  },
  wayback: {
    params: {url: STORY},
    path: '/wayback/available',
    found: [
      {
        url: STORY,
        archived_snapshots: {closest: {url: `https://archive.example/${STORY}`, timestamp: '20260601000000'}},
      },
    ],
    item: {url: `https://archive.example/${STORY}`, details: {archivedAt: DAY}},
    empty: [{archived_snapshots: {}}, {archived_snapshots: {}}],
  },
  bluesky: {
    params: {url: 'https://bsky.app/profile/q.example'},
    path: '/xrpc/app.bsky.feed.getAuthorFeed',
    found: [{feed: [blueskyPost(), blueskyPost({reason: {$type: 'app.bsky.feed.defs#reasonRepost'}})]}],
    item: {...DATED, url: 'https://bsky.app/profile/q.example/post/3k'},
    empty: [{feed: []}],
  },
  mastodon: {
    params: {url: 'BASE/@thornmeade'},
    path: '/@thornmeade.rss',
    found: [rss(rssItem('New status', '<description>&lt;p&gt;Seeds &amp;amp; soil&lt;/p&gt;</description>'))],
    item: DATED,
    empty: [rss()],
  },
  youtube: {params: {url: CHANNEL}, path: '/feeds/videos.xml', found: [atom(VIDEO)], item: DATED, empty: [atom()]},
  'hacker-news': {
    params: QUERY,
    path: '/api/v1/search',
    found: [{hits: [{objectID: '7', url: null, title: TITLE, created_at: DAY}]}],
    item: {...DATED, url: 'https://news.ycombinator.com/item?id=7'},
    empty: [{hits: []}],
  },
  serpapi: {
    params: QUERY,
    path: '/search.json',
    found: [{organic_results: [{link: STORY, title: TITLE, source: 'Gazette', date: 'Jun 1, 2026'}]}],
    item: {...DATED, publisher: 'Gazette'},
    empty: [NO_RESULTS],
  },
  'serpapi-news': {
    params: QUERY,
    path: '/search.json',
    found: [{news_results: [{stories: [{link: STORY, title: TITLE, source: {name: 'Gazette'}, iso_date: DAY}]}]}],
    item: {...DATED, publisher: 'Gazette'},
    empty: [NO_RESULTS],
  },
  'firecrawl-map': {
    params: {},
    path: '/v2/map',
    found: [{success: true, links: [UNDATED]}],
    item: UNDATED,
    empty: [{success: true, links: []}],
  },
  'firecrawl-scrape': {
    params: {url: STORY},
    path: '/v2/scrape',
    found: [scraped()],
    item: {...UNDATED, excerpt: 'Seeds A library of seeds.'},
  },
  tavily: {params: QUERY, path: '/search', found: [{results: [UNDATED]}], item: UNDATED, empty: [{results: []}]},
  brave: {
    params: QUERY,
    path: '/res/v1/web/search',
    found: [{type: 'search', web: {results: [{...UNDATED, description: 'A <strong>seed</strong> library'}]}}],
    item: {...UNDATED, excerpt: 'A seed library'},
    empty: [{type: 'search', query: {}}],
  },
  valyu: {
    params: QUERY,
    path: '/v1/search',
    found: [{success: true, results: [{...UNDATED, content: [{rows: 2}], publication_date: '2026-06-01'}]}],
    item: DATED,
    empty: [{success: true, error: '', results: []}],
  },
};
