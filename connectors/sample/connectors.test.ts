import {afterAll, expect, test} from 'vitest';
import {urlKey} from '../../zero-schema/core/links/url-key.ts';
import {parseWebsite} from '../../zero-schema/core/links/website.ts';
import {createHttpClient} from '../http/client.ts';
import {runConversation} from '../http/converse.ts';
import {judgePage} from '../pages/verdicts/judge-page.ts';
import {CONNECTORS} from '../registry.ts';
import {SOURCE_PAGES, sampleTruth} from './ground-truth.ts';
import {SAMPLE_BASE_URLS, startSampleWeb} from './server.ts';

const sample = await startSampleWeb();
const client = createHttpClient({allowHosts: '', sample});
afterAll(() => Promise.all([client.close(), sample.close()]));

const truth = sampleTruth();
const withQuirk = quirk => truth.find(org => org.quirk === quirk);
const [first] = truth;

async function fire(id, org, want, params = {}) {
  const website = parseWebsite(org.typed).url ?? null;
  const input = {
    name: org.name,
    website,
    want,
    params,
    baseUrl: SAMPLE_BASE_URLS[id] ?? '',
    hasKey: false,
    contact: '',
    now: new Date(),
  };
  return (await runConversation(CONNECTORS[id].converse(input), {client})).interpretation;
}
const keys = ({items}) => items.map(item => urlKey(item.url));

test.each(truth.filter(org => org.readable && org.newsPage))('site finds the news page of $name', async org => {
  expect(keys(await fire('site', org, 'news-page'))[0]).toBe(urlKey(org.newsPage));
});

test.each([
  ['forbidden', 'blocked'],
  ['robots', 'robots'],
  ['broken-address', 'connection'],
  ['no-news', 'not_found'],
])('the %s site ends as %s', async (quirk, end) => {
  const {cause, outcome} = await fire('site', withQuirk(quirk), 'news-page');
  expect(cause ?? outcome).toBe(end);
});

test.each(truth.filter(org => !org.readable))('search finds the website and news page of $name', async org => {
  expect(keys(await fire('searxng', org, 'links', {query: `${org.name} ${org.city} official website`}))[0]).toBe(
    urlKey(org.website),
  );
  expect(keys(await fire('searxng', org, 'links', {query: `"${org.name}" (news OR blog OR press)`}))[0]).toBe(
    urlKey(org.newsPage),
  );
});

test.each(truth.filter(org => org.feed))('the feed of $name lists its posts', async org => {
  expect(keys(await fire('feed', org, 'articles', {url: org.feed}))).toEqual(org.posts.map(post => urlKey(post.url)));
});

test('the WordPress API lists the same posts', async () => {
  expect(keys(await fire('wordpress', truth[1], 'articles'))).toEqual(truth[1].posts.map(post => urlKey(post.url)));
});

test.each(['bluesky', 'youtube', 'mastodon'])('%s gives an account’s posts', async id => {
  expect((await fire(id, first, 'articles', {url: first.profiles[id]})).items).toHaveLength(2);
});

test('Wikidata holds a namesake, which the domain tells apart', async () => {
  const org = truth.find(each => each.stories.some(story => story.kind === 'namesake'));
  expect(keys(await fire('wikidata', org, 'linkedin', {query: org.name}))[0]).toBe(urlKey(org.profiles.linkedin));
});

test.each(truth.filter(org => org.prolific))('the news services together reach 250 articles on $name', async org => {
  const replies = await Promise.all(
    ['google-news-rss', 'gdelt', 'searxng'].map(id => fire(id, org, 'links', {query: `"${org.name}"`})),
  );
  const found = new Set(replies.flatMap(keys));
  expect(
    org.stories.filter(story => story.kind === 'news' && found.has(urlKey(story.url))).length,
  ).toBeGreaterThanOrEqual(250);
});

test('a news search returns everything planted', async () => {
  const found = keys(await fire('gdelt', truth[2], 'links', {query: `"${truth[2].name}"`}));
  expect(found.sort()).toEqual(truth[2].stories.map(story => urlKey(story.url)).sort());
  expect(new Set(truth[2].stories.map(story => story.kind)).size).toBe(7);
});

test('Hacker News and the archive answer', async () => {
  expect((await fire('hacker-news', first, 'links', {query: `"${first.name}"`})).outcome).toBe('found');
  const {items} = await fire('wayback', first, 'links', {url: SOURCE_PAGES.gone.url});
  expect(await client.send({method: 'GET', url: items[0].url, purpose: 'copy', crawl: true})).toMatchObject({
    status: 200,
  });
  expect((await fire('wayback', first, 'links', {url: SOURCE_PAGES.missing.url})).outcome).toBe('not_found');
});

test.each(Object.entries(SOURCE_PAGES))('the %s source gets its verdict', async (_, {url, title, verdict}) => {
  const reply = await client.send({method: 'GET', url, purpose: 'source', crawl: true});
  expect(await judgePage({url, claimedTitle: title, reply})).toMatchObject({verdict});
});
