import type {Field, PageReading} from './sheets/fields/field.ts';
import type {FieldKey} from './sheets/fields/fields.ts';
import {FIELD_KEYS, FIELDS} from './sheets/fields/fields.ts';

export const CONNECTOR_IDS = [
  'site',
  'feed',
  'wordpress',
  'wikidata',
  'google-news-rss',
  'gdelt',
  'searxng',
  'jina',
  'wayback',
  'bluesky',
  'mastodon',
  'youtube',
  'hacker-news',
  'serpapi',
  'serpapi-news',
  'firecrawl-map',
  'firecrawl-scrape',
  'tavily',
  'brave',
  'valyu',
  'model',
  'register',
  'propublica',
  'ror',
  'reconcile',
] as const;
export type ConnectorId = (typeof CONNECTOR_IDS)[number];

export const isConnectorId = (text: string): text is ConnectorId => CONNECTOR_IDS.some(id => id === text);

type Kind = PageReading['by'];
type ConnectorParam = {name: string; label: string; required: boolean};

export type ConnectorInfo = {
  /** Short enough for a column header. */
  label: string;
  description: string;
  key: 'none' | 'optional' | 'required';
  keyEnv: string | null;
  /** Connectors with one account share a key, an address and a pace. */
  account: string;
  /** An origin, to which the connector adds its path. Null when there is none to suggest or none is used. */
  defaultBaseUrl: string | null;
  /** True when the owner must give an address before it can fire. */
  needsAddress: boolean;
  baseUrlEnv: string | null;
  /** Whom a fire asks. One that reads sites spends most of its time leaving them to rest, and can cost nothing. */
  asks: 'service' | 'sites' | 'model' | 'database';
  /** A row's packs ask it the same questions, so one's replies serve the others. */
  sharesReplies: boolean;
  /** In a batch, all of a row's packs go to it in one visit. */
  visitsOnce: boolean;
  /** The most that one fire can cost. */
  credits: number;
  /** The least gap between requests to the service. */
  paceMs: number;
  /** What the owner acknowledges once, before first use. */
  terms: string | null;
  /** The kinds of field that it can look for. */
  finds: Kind[];
  /** The templates it reads. */
  params: ConnectorParam[];
  /** Identity it cannot work without, whatever the templates say. */
  needs: ('name' | 'website')[];
  checked: 'running service' | 'recorded replies' | 'documentation';
};

const required = (name: string, label: string): ConnectorParam => ({name, label, required: true});
const optional = (name: string, label: string): ConnectorParam => ({name, label, required: false});

const QUERY = required('query', 'Query');
const LIMIT = optional('limit', 'Most results');
const TIME_RANGE = optional('timeRange', 'Time range (day, week, month or year)');
const LANGUAGE = optional('language', 'Language code, such as en');
const COUNTRY = optional('country', 'Country code, such as gb');
const QUESTION = [optional('question', 'Question'), optional('answer', 'Answer (text, date, amount or yes-no)')];
const ADDRESS_OR_WEBSITE = optional('url', 'Address (the website if empty)');

const NAME_TO_MATCH = optional('query', 'Name to match (the record’s if empty)');
const ENTRY = [optional('id', 'The entry to read'), optional('column', 'The column to read from it')];

const WEB_KINDS: Kind[] = ['news-page', 'website', 'profile', 'articles', 'links'];
const NEWS_KINDS: Kind[] = ['news-page', 'articles', 'links'];
const POST_KINDS: Kind[] = ['articles', 'links'];

const envName = (account: string, suffix: string): string => `${account.toUpperCase().replaceAll('-', '_')}_${suffix}`;

type Particulars = Pick<ConnectorInfo, 'label' | 'description' | 'finds' | 'params' | 'checked'> &
  Partial<ConnectorInfo>;

/** Fills in what most connectors share: free, keyless, and with variables named after the account. */
function entry(account: string, particulars: Particulars): ConnectorInfo {
  const {key = 'none', defaultBaseUrl = null, needsAddress = false} = particulars;
  return {
    account,
    key,
    keyEnv: key === 'none' ? null : envName(account, 'API_KEY'),
    defaultBaseUrl,
    needsAddress,
    baseUrlEnv: defaultBaseUrl || needsAddress ? envName(account, 'BASE_URL') : null,
    asks: 'service',
    sharesReplies: particulars.asks === 'sites',
    visitsOnce: false,
    credits: 0,
    paceMs: 0,
    terms: null,
    needs: [],
    ...particulars,
  };
}

const SERPAPI = {key: 'required', defaultBaseUrl: 'https://serpapi.com', credits: 1, paceMs: 500} as const;
/** The pace is that of Firecrawl's free plan: ten requests a minute. */
const FIRECRAWL = {key: 'required', defaultBaseUrl: 'https://api.firecrawl.dev', paceMs: 6000} as const;

export const CATALOGUE: Record<ConnectorId, ConnectorInfo> = {
  site: entry('site', {
    label: 'Site',
    description: 'Reads the organisation’s own website for its facts, pages, feeds and profiles, and for answers.',
    asks: 'sites',
    visitsOnce: true,
    finds: ['news-page', 'website', 'profile', 'articles', 'fact', 'page', 'question'],
    params: [optional('topic', 'What the page is about'), ...QUESTION],
    needs: ['website'],
    checked: 'recorded replies',
  }),
  feed: entry('feed', {
    label: 'Feed',
    description: 'Lists the entries of an RSS, Atom, RDF or JSON feed. Given a page, it follows the page’s feed.',
    asks: 'sites',
    finds: NEWS_KINDS,
    params: [ADDRESS_OR_WEBSITE, LIMIT],
    checked: 'recorded replies',
  }),
  wordpress: entry('wordpress', {
    label: 'WordPress',
    description: 'Lists a WordPress site’s latest posts through its public API.',
    asks: 'sites',
    finds: NEWS_KINDS,
    params: [ADDRESS_OR_WEBSITE, optional('query', 'Words to search for'), LIMIT],
    checked: 'recorded replies',
  }),
  wikidata: entry('wikidata', {
    label: 'Wikidata',
    description: 'Looks up the website, blog, profiles and a few facts, and confirms the entry by its domain.',
    sharesReplies: true,
    defaultBaseUrl: 'https://www.wikidata.org',
    paceMs: 350,
    finds: ['news-page', 'website', 'profile', 'fact'],
    params: [optional('query', 'Name to look up (the record’s if empty)'), LANGUAGE],
    needs: ['name'],
    checked: 'recorded replies',
  }),
  'google-news-rss': entry('google-news-rss', {
    label: 'Google News',
    description: 'Searches Google News through its feed. Links lead to the publisher by way of Google.',
    defaultBaseUrl: 'https://news.google.com',
    paceMs: 2000,
    terms:
      'Google offers this feed only for personal, non-commercial use in a feed reader, and forbids any other use. ' +
      'Switch it on only if your use fits those terms.',
    finds: NEWS_KINDS,
    params: [QUERY, TIME_RANGE, LANGUAGE, COUNTRY, LIMIT],
    checked: 'recorded replies',
  }),
  gdelt: entry('gdelt', {
    label: 'GDELT',
    description: 'Searches the last three months of world news, from the GDELT Project (gdeltproject.org). Slow.',
    defaultBaseUrl: 'https://api.gdeltproject.org',
    paceMs: 5500,
    finds: NEWS_KINDS,
    params: [QUERY, TIME_RANGE, LIMIT],
    checked: 'recorded replies',
  }),
  searxng: entry('searxng', {
    label: 'SearXNG',
    description: 'Searches the web through a SearXNG instance of your own, with JSON output switched on.',
    needsAddress: true,
    paceMs: 1000,
    finds: WEB_KINDS,
    params: [QUERY, optional('engines', 'Engines, separated by commas'), TIME_RANGE, LANGUAGE],
    checked: 'running service',
  }),
  jina: entry('jina', {
    label: 'Jina',
    description: 'Reads one page as text, including pages that need JavaScript. A key spends Jina’s tokens.',
    key: 'optional',
    defaultBaseUrl: 'https://r.jina.ai',
    paceMs: 3000,
    finds: ['text'],
    params: [ADDRESS_OR_WEBSITE],
    checked: 'recorded replies',
  }),
  wayback: entry('wayback', {
    label: 'Wayback',
    description: 'Finds a copy of a page in the Internet Archive.',
    defaultBaseUrl: 'https://archive.org',
    paceMs: 2000,
    finds: ['links'],
    params: [ADDRESS_OR_WEBSITE, optional('date', 'Nearest to this date (YYYY-MM-DD)')],
    checked: 'recorded replies',
  }),
  bluesky: entry('bluesky', {
    label: 'Bluesky',
    description: 'Lists an account’s own latest posts, without replies or reposts.',
    defaultBaseUrl: 'https://public.api.bsky.app',
    paceMs: 200,
    finds: POST_KINDS,
    params: [required('url', 'Profile address or handle'), LIMIT],
    checked: 'documentation',
  }),
  mastodon: entry('mastodon', {
    label: 'Mastodon',
    description: 'Lists an account’s latest public posts, from its own server.',
    paceMs: 200,
    finds: POST_KINDS,
    params: [required('url', 'Profile address or @name@server'), LIMIT],
    checked: 'documentation',
  }),
  youtube: entry('youtube', {
    label: 'YouTube',
    description: 'Lists a channel’s latest videos.',
    defaultBaseUrl: 'https://www.youtube.com',
    paceMs: 1000,
    finds: POST_KINDS,
    params: [required('url', 'Channel address, @handle or id'), LIMIT],
    checked: 'recorded replies',
  }),
  'hacker-news': entry('hacker-news', {
    label: 'Hacker News',
    description: 'Searches the stories posted to Hacker News.',
    defaultBaseUrl: 'https://hn.algolia.com',
    paceMs: 400,
    finds: NEWS_KINDS,
    params: [QUERY, TIME_RANGE, LIMIT],
    checked: 'documentation',
  }),
  serpapi: entry('serpapi', {
    ...SERPAPI,
    label: 'SerpApi',
    description: 'Searches Google. An empty search is charged; a failed one is not.',
    finds: WEB_KINDS,
    params: [QUERY, TIME_RANGE, LANGUAGE, COUNTRY],
    checked: 'recorded replies',
  }),
  'serpapi-news': entry('serpapi', {
    ...SERPAPI,
    label: 'SerpApi News',
    description: 'Searches Google News, with the publishers’ own links.',
    finds: NEWS_KINDS,
    params: [QUERY, TIME_RANGE, LANGUAGE, COUNTRY],
    checked: 'recorded replies',
  }),
  'firecrawl-map': entry('firecrawl', {
    ...FIRECRAWL,
    label: 'Firecrawl map',
    description: 'Lists the pages of a site, ranked by a few words. An empty list is charged.',
    credits: 1,
    finds: NEWS_KINDS,
    params: [ADDRESS_OR_WEBSITE, optional('query', 'Words to rank by'), LIMIT],
    checked: 'documentation',
  }),
  'firecrawl-scrape': entry('firecrawl', {
    ...FIRECRAWL,
    label: 'Firecrawl scrape',
    description: 'Reads one page as text, including pages that need JavaScript. PDFs are not parsed.',
    credits: 1,
    finds: ['text'],
    params: [ADDRESS_OR_WEBSITE],
    checked: 'recorded replies',
  }),
  tavily: entry('tavily', {
    label: 'Tavily',
    description: 'Searches the web or the news, with an extract of each page.',
    key: 'required',
    defaultBaseUrl: 'https://api.tavily.com',
    credits: 1,
    paceMs: 600,
    finds: WEB_KINDS,
    params: [QUERY, optional('topic', 'Topic (general, news or finance)'), TIME_RANGE, LIMIT],
    checked: 'recorded replies',
  }),
  brave: entry('brave', {
    label: 'Brave',
    description: 'Searches Brave’s own index of the web.',
    key: 'required',
    defaultBaseUrl: 'https://api.search.brave.com',
    credits: 1,
    paceMs: 1100,
    finds: WEB_KINDS,
    params: [QUERY, TIME_RANGE, LANGUAGE, COUNTRY, LIMIT],
    checked: 'recorded replies',
  }),
  valyu: entry('valyu', {
    label: 'Valyu',
    description: 'Searches the web. Valyu charges by the result, so each of at most ten results counts as a credit.',
    key: 'required',
    defaultBaseUrl: 'https://api.valyu.ai',
    credits: 10,
    paceMs: 500,
    finds: WEB_KINDS,
    params: [QUERY, TIME_RANGE, LIMIT],
    checked: 'documentation',
  }),
  model: entry('model', {
    label: 'Model',
    description: 'Asks a language model, at Anthropic or on a compatible server.',
    asks: 'model',
    // It reads the site first.
    sharesReplies: true,
    key: 'optional',
    needsAddress: true,
    credits: 1,
    finds: ['text', 'question'],
    params: [
      required('prompt', 'Prompt'),
      optional('answer', 'A question’s answer (text, date, amount or yes-no)'),
      optional('model', 'Model (the first on the Models page if empty)'),
      optional('maxTokens', 'Token limit'),
      optional('outputs', 'Output columns (set in Compose)'),
    ],
    checked: 'documentation',
  }),
  register: entry('register', {
    label: 'Register',
    description: 'Matches against a register that is loaded on the Registers page. It asks no outside service.',
    asks: 'database',
    finds: ['register'],
    params: [required('register', 'The register’s id'), NAME_TO_MATCH, ...ENTRY],
    checked: 'running service',
  }),
  propublica: entry('propublica', {
    label: 'ProPublica',
    description: 'Matches US non-profits in ProPublica’s Nonprofit Explorer, and reads their income, assets and field.',
    defaultBaseUrl: 'https://projects.propublica.org',
    paceMs: 500,
    finds: ['register'],
    params: [NAME_TO_MATCH, ...ENTRY],
    checked: 'recorded replies',
  }),
  ror: entry('ror', {
    label: 'ROR',
    description: 'Matches research bodies and funders in the Research Organization Registry, and reads their websites.',
    defaultBaseUrl: 'https://api.ror.org',
    // Without a client id, ROR allows 50 requests in five minutes.
    paceMs: 6000,
    finds: ['register'],
    params: [NAME_TO_MATCH, ...ENTRY],
    checked: 'recorded replies',
  }),
  reconcile: entry('reconcile', {
    label: 'Reconcile',
    description: 'Matches against any service that speaks the Reconciliation Service API, as OpenRefine does.',
    sharesReplies: true,
    needsAddress: true,
    paceMs: 200,
    finds: ['register'],
    params: [NAME_TO_MATCH, optional('type', 'The service’s id for the type of entity'), LIMIT],
    checked: 'documentation',
  }),
};

export const canFind = (connector: ConnectorId, field: Field): boolean =>
  CATALOGUE[connector].finds.includes(field.reads.by) && (connector !== 'wikidata' || field.wikidata !== undefined);

/** The most general field that a connector can look for, for trying it with no pack. */
export const anyFieldFor = (connector: ConnectorId): FieldKey =>
  (['links', 'text', 'news-page', ...FIELD_KEYS] as const).find(key => canFind(connector, FIELDS[key])) ?? 'links';
