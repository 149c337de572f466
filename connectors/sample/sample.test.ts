import {load} from 'cheerio';
import {extractText} from 'unpdf';
import {expect, test} from 'vitest';
import {parseWebsite} from '../../zero-schema/core/links/website.ts';
import {SOURCE_PAGES, sampleTruth} from './ground-truth.ts';
import {sampleTable} from './organisations.ts';
import {sampleResponse} from './server.ts';
import {search} from './services/search.ts';

const truth = sampleTruth();

test('the table holds three websites that are no address', () => {
  const unusable = sampleTable().rows.filter(([, website]) => parseWebsite(website).kind !== 'address');
  expect(unusable.map(([name]) => name)).toEqual(truth.filter(org => org.quirk === 'no-address').map(org => org.name));
  expect(unusable).toHaveLength(3);
});

test('every link on a news page leads somewhere, but for the planted one', async () => {
  const dead = new Set();
  for (const org of truth.filter(each => each.readable && each.newsPage)) {
    const $ = load(await sampleResponse(org.newsPage).text());
    const links = $('a')
      .toArray()
      .map(anchor => new URL(anchor.attribs.href, org.newsPage));
    expect(links.map(String)).toContain(org.posts[0].url);
    for (const url of links) if (url.host.endsWith('.example') && !sampleResponse(url).ok) dead.add(url.href);
  }
  expect([...dead]).toEqual([`${truth.find(org => org.quirk === 'dead-menu-link').website}news`]);
});

test('every story has a page of its own', () => {
  for (const org of truth) {
    expect(new Set(org.stories.map(story => story.url)).size).toBe(org.stories.length);
    expect(org.stories.slice(-25).filter(story => !sampleResponse(story.url).ok)).toEqual([]);
    if (!org.prolific) expect(org.stories.length).toBeLessThanOrEqual(25);
  }
});

test('analyses are long, and no two news headlines are near copies', () => {
  const analyses = truth.flatMap(org => org.stories).filter(story => story.kind === 'analysis');
  expect(Math.min(...analyses.map(story => story.paragraphs.join(' ').split(' ').length))).toBeGreaterThan(1500);
  let closest = 0;
  for (const org of truth) {
    const titles = org.stories
      .filter(story => story.kind === 'news')
      .map(story => new Set(story.title.toLowerCase().split(' ')));
    for (const [index, a] of titles.entries()) {
      for (const b of titles.slice(0, index)) closest = Math.max(closest, a.intersection(b).size / a.union(b).size);
    }
  }
  expect(closest).toBeLessThan(0.7);
});

test('search honours site:, quotes, OR and a minus', () => {
  const hosts = query => [...new Set(search(query).map(entry => new URL(entry.url).host))].sort();
  expect(hosts('"Copper Wren" (site:linkedin.com OR site:bsky.app)')).toEqual(['bsky.app', 'www.linkedin.com']);
  expect(hosts('"Copper Wren"')).toContain('copperwren.example');
  expect(hosts('"Copper Wren" -site:copperwren.example')).not.toContain('copperwren.example');
  expect(hosts('"Wren Copper"')).toEqual([]);
  expect(hosts('Unheard Foundation')).toEqual([]);
});

test('the PDF is a real one', async () => {
  const {text} = await extractText(await sampleResponse(SOURCE_PAGES.pdf.url).bytes(), {mergePages: true});
  expect(text).toContain(SOURCE_PAGES.pdf.title);
  expect(text).toContain('report what failed.');
});
