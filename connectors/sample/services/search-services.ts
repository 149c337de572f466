import {generateRssFeed} from 'feedsmith';
import {link, respond} from '../html.ts';
import {dateOf, hash} from '../text.ts';
import {spanInDays} from './query.ts';
import {search, searchNews} from './search.ts';
import type {Entry} from './search-index.ts';

const SEARXNG_PAGE = 50;
const GOOGLE_NEWS_MOST = 200;
const GDELT_MOST = 250;

const age = (entry: Entry): number => entry.daysAgo ?? 0;
const newestFirst = (entries: Entry[]): Entry[] => entries.toSorted((a, b) => age(a) - age(b));

export function searxng(query: URLSearchParams): Response {
  const text = query.get('q')?.trim();
  if (query.get('format') !== 'json') return respond('Forbidden', 'text/plain', 403);
  if (!text) return Response.json({error: 'No query'}, {status: 400});
  const wantsNews = /news/.test(`${query.get('categories')} ${query.get('engines')}`);
  const start = ((Number(query.get('pageno')) || 1) - 1) * SEARXNG_PAGE;
  const found = (wantsNews ? searchNews : search)(text, spanInDays(query.get('time_range')));
  const results = found.slice(start, start + SEARXNG_PAGE).map((entry, index) => ({
    url: entry.url,
    title: entry.title,
    content: entry.snippet,
    engine: 'sample',
    engines: ['sample'],
    score: 1 / (start + index + 1),
    publishedDate: entry.daysAgo === undefined ? null : dateOf(entry.daysAgo).toISOString().slice(0, 19),
  }));
  return Response.json({query: text, results, answers: [], infoboxes: [], suggestions: [], unresponsive_engines: []});
}

/** When there is too much it keeps the older stories, so that it and GDELT each find some that the other does not. */
export function googleNews(query: URLSearchParams, base: string): Response {
  const text = query.get('q') ?? '';
  const found = searchNews(text);
  const kept = new Set(newestFirst(found).slice(-GOOGLE_NEWS_MOST));
  const items = found
    .filter(entry => kept.has(entry))
    .map(entry => ({
      title: `${entry.title} - ${entry.publisher}`,
      link: entry.url,
      guid: {value: String(hash(entry.url)), isPermaLink: false},
      pubDate: dateOf(age(entry)),
      description: link(entry.url, entry.title),
      source: {title: entry.publisher ?? '', url: new URL(entry.url).origin},
    }));
  return respond(
    generateRssFeed({title: `${text} - Sample news`, link: base, description: 'Sample news', items}),
    'application/xml',
  );
}

export function gdelt(query: URLSearchParams): Response {
  const text = query.get('query')?.trim();
  if (!text) return respond('Your query was too short or too long.', 'text/html');
  const found = searchNews(text, spanInDays(query.get('timespan')));
  const articles = (/^datedesc$/i.test(query.get('sort') ?? '') ? newestFirst(found) : found)
    .slice(0, Math.min(Number(query.get('maxrecords')) || 75, GDELT_MOST))
    .map(entry => ({
      url: entry.url,
      title: entry.title.replace(/[,:?]/g, ' $&'),
      seendate: dateOf(age(entry))
        .toISOString()
        .replace(/[-:]|\.\d+/g, ''),
      domain: new URL(entry.url).host,
      language: 'English',
      sourcecountry: '',
    }));
  return Response.json(articles.length ? {articles} : {});
}

/** About a quarter of the stories and posts were submitted to the forum. */
export function hackerNews(query: URLSearchParams): Response {
  const text = query.get('query')?.trim() ?? '';
  const since = Number(/created_at_i>=?(\d+)/.exec(query.get('numericFilters') ?? '')?.[1] ?? 0) * 1000;
  const found = search(query.get('restrictSearchableAttributes') === 'url' ? `site:${text}` : text).filter(
    entry =>
      ['story', 'post'].includes(entry.kind) && hash(entry.url) % 4 === 0 && dateOf(age(entry)).getTime() > since,
  );
  const size = Number(query.get('hitsPerPage')) || 20;
  const page = Number(query.get('page')) || 0;
  const hits = found.slice(page * size, (page + 1) * size).map(entry => ({
    objectID: String(hash(entry.url)),
    title: entry.title,
    url: entry.url,
    points: 1 + (hash(entry.title) % 90),
    num_comments: hash(entry.title) % 23,
    created_at: dateOf(age(entry)).toISOString(),
  }));
  return Response.json({hits, nbHits: found.length, page, nbPages: Math.ceil(found.length / size), hitsPerPage: size});
}
