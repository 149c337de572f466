import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {allStories, type Story} from './coverage.ts';
import {articleMeta, escapeHtml, link, meta, notFound, type Page, page, prose, time} from './html.ts';
import type {Publisher} from './publishers.ts';
import {capitalise} from './text.ts';
import {TOPICS} from './topics.ts';

const LIST_LENGTH = 12;

export function publisherPage(publisher: Publisher, {title, body, head = '', status}: Page): Response {
  const sections = Object.keys(TOPICS).map(topic => link(`/${topic}/`, capitalise(topic)));
  return page({
    status,
    title: title === publisher.name ? title : `${title} | ${publisher.name}`,
    head: meta('og:site_name', publisher.name) + head,
    body: `<header>${link('/', publisher.name)}<nav>${sections.join(' ')}</nav></header>
<main>${body}</main>
<footer>© ${publisher.name}, an invented publication in Winnow’s sample.</footer>`,
  });
}

export const articleContent = (story: Pick<Story, 'title' | 'summary' | 'daysAgo' | 'paragraphs'>): Page => ({
  title: story.title,
  head: articleMeta(story.title, story.summary, story.daysAgo),
  body: `<article><h1>${escapeHtml(story.title)}</h1>${time(story.daysAgo)}${prose(story.paragraphs)}</article>`,
});

function listContent(title: string, stories: Story[]): Page {
  const entries = stories
    .filter(story => story.kind !== 'navigation')
    .sort((a, b) => a.daysAgo - b.daysAgo)
    .slice(0, LIST_LENGTH)
    .map(story => `<li>${link(story.url, story.title)} ${time(story.daysAgo)}</li>`);
  return {title, body: `<h1>${escapeHtml(title)}</h1><ul>${entries.join('\n')}</ul>`};
}

export function publisherResponse(publisher: Publisher, url: URL): Response {
  const own = allStories().filter(story => story.publisher === publisher);
  const folder = url.pathname.replace(/^\/|\/$/g, '');
  if (!folder || Object.hasOwn(TOPICS, folder)) {
    const listed = own.filter(story => !folder || story.topic === folder);
    return publisherPage(publisher, listContent(capitalise(folder) || publisher.name, listed));
  }
  const wanted = urlKey(url.href);
  const story = own.find(each => urlKey(each.url) === wanted);
  if (!story) return notFound();
  if (story.kind !== 'navigation') return publisherPage(publisher, articleContent(story));
  const related = own.filter(each => each.names.some(name => story.names.includes(name)));
  return publisherPage(publisher, listContent(story.title, related));
}
