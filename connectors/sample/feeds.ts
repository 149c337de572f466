import {generateAtomFeed, generateJsonFeed, generateRssFeed} from 'feedsmith';
import {escapeHtml, prose, respond} from './html.ts';
import type {FeedKind, Organisation} from './organisations.ts';
import {homeUrl, introOf, postsOf} from './posts.ts';
import {dateOf} from './text.ts';

export const FEEDS: Record<FeedKind, {path: string; type: string}> = {
  rss: {path: '/rss.xml', type: 'application/rss+xml'},
  atom: {path: '/atom.xml', type: 'application/atom+xml'},
  json: {path: '/feed.json', type: 'application/feed+json'},
  wordpress: {path: '/feed/', type: 'application/rss+xml'},
};

export const feedUrl = (org: Organisation): string | null =>
  org.feed ? `https://${org.host}${FEEDS[org.feed].path}` : null;

export function siteFeed(org: Organisation, kind: FeedKind): Response {
  const posts = postsOf(org).map(post => ({...post, date: dateOf(post.daysAgo)}));
  const [title, home, {type}] = [org.name, homeUrl(org), FEEDS[kind]];
  if (kind === 'json') {
    const items = posts.map(({url, title, summary, date}) => ({
      id: url,
      url,
      title,
      content_text: summary,
      date_published: date,
    }));
    return respond(JSON.stringify(generateJsonFeed({title, home_page_url: home, items})), type);
  }
  if (kind === 'atom') {
    const entries = posts.map(post => ({
      id: post.url,
      title: {value: post.title},
      links: [{href: post.url}],
      summary: {value: post.summary},
      published: post.date,
      updated: post.date,
    }));
    return respond(
      generateAtomFeed({id: home, title: {value: title}, links: [{href: home}], updated: dateOf(1), entries}),
      type,
    );
  }
  const items = posts.map(post => ({title: post.title, link: post.url, description: post.summary, pubDate: post.date}));
  return respond(generateRssFeed({title, link: home, description: introOf(org), items}), type);
}

export function wordpressPosts(org: Organisation, query: URLSearchParams): Response {
  const posts = postsOf(org).map((post, index) => ({
    id: 900 - index,
    date_gmt: dateOf(post.daysAgo).toISOString().slice(0, 19),
    type: 'post',
    link: post.url,
    title: {rendered: escapeHtml(post.title)},
    excerpt: {rendered: prose([post.summary])},
    content: {rendered: prose(post.paragraphs)},
  }));
  const size = Number(query.get('per_page')) || 10;
  const number = Number(query.get('page')) || 1;
  const pages = Math.ceil(posts.length / size);
  if (number > pages) {
    const message = 'The page number requested is larger than the number of pages available.';
    return Response.json({code: 'rest_post_invalid_page_number', message, data: {status: 400}}, {status: 400});
  }
  const headers = {'x-wp-total': String(posts.length), 'x-wp-totalpages': String(pages)};
  return Response.json(posts.slice((number - 1) * size, number * size), {headers});
}
