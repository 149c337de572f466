import {LANGUAGES} from './languages.ts';
import type {Organisation, Post} from './organisations.ts';
import {fill, hash, nth, slug} from './text.ts';
import {PEOPLE, PLACES, TOPICS} from './topics.ts';

export const homeUrl = (org: Organisation): string => `https://${org.host}/`;

export const newsUrl = (org: Organisation): string | null =>
  org.quirk === 'no-news' ? null : `https://${org.host}${org.newsPath}`;

/** An address below the news page. Sites that keep their pages in the query string keep these there too. */
export const underNews = (org: Organisation, rest: string): string =>
  org.newsPath.includes('?')
    ? `${newsUrl(org)}&${rest.includes('/') ? rest.replace('page/', 'paged/').replace('/', '=') : `id=${rest}`}`
    : `${newsUrl(org)?.replace(/\/$/, '')}/${rest}/`;

/** What a template may say about an organisation. Each `turn` gives another project, group and place. */
export function tokensOf(org: Organisation, turn = 0): Record<string, string> {
  const at = hash(org.name) + turn;
  return {
    name: org.name,
    city: org.city,
    country: org.country,
    aim: TOPICS[org.topic].aim,
    project: nth(TOPICS[org.topic].projects, at),
    people: nth(PEOPLE, at),
    place: nth(PLACES, at * 3),
    count: String(120 + ((at * 37) % 800)),
  };
}

export const introOf = (org: Organisation): string => fill(LANGUAGES[org.language].intro, tokensOf(org));

/** The organisation's own posts, newest first. */
export function postsOf(org: Organisation): Post[] {
  if (org.quirk === 'no-news') return [];
  const {titles, paragraphs} = LANGUAGES[org.language];
  const seed = hash(org.host);
  const posts = titles.map((_, index) => {
    const tokens = tokensOf(org, index);
    const title = fill(nth(titles, seed + index), tokens);
    const body = paragraphs.map(paragraph => fill(paragraph, tokens));
    const summary = `${title}. ${nth(body, index).split(/(?<=\.) /)[0]}`;
    return {url: underNews(org, slug(title)), title, summary, paragraphs: body, daysAgo: 2 + (seed % 9) + index * 17};
  });
  return [...(org.freshPosts ?? []), ...posts];
}
