import {gzipSync} from 'node:zlib';
import {describe, expect, test} from 'vitest';
import {scoreIndexLink} from './index-signals.ts';
import {fire, HOME, layout, link, posts} from './testing/fake-site.ts';

const home = layout({menu: link('/news', 'News'), footer: link('/stories', 'Stories')});
const stories = layout({title: 'Stories', main: posts('/stories')});

describe('confirming', () => {
  test('gives a list of dated posts its reasons and a preview', () => {
    const head = '<link rel="alternate" type="application/rss+xml" href="/news/feed">';
    const {items, requests} = fire({'/': home, '/news': layout({head, main: posts('/news')})});
    expect(items[0].reasons).toEqual(['In the main menu', 'lists 4 dated posts, newest 3 days ago', 'has a feed']);
    expect(items[0]).toMatchObject({url: `${HOME}news`, title: 'News', details: {verified: true}});
    expect(items[0].confidence).toBeGreaterThan(90);
    expect(items[0].excerpt).toMatch(/^A year of newts\n10 March 2025\n/);
    expect(requests[0].url).toBe(HOME);
    expect(requests.every(request => request.crawl)).toBe(true);
  });

  const lost = path => layout({main: `<h1>Lost in the reeds</h1><p>We waded out to ${path} and sank.</p>`});
  test.each([
    ['answered 404', {}],
    ['says “Seite nicht gefunden”', {'/news': layout({main: '<h1>Seite nicht gefunden</h1>'})}],
    ['redirects to the homepage', {'/news': {url: HOME, body: home}}],
    ['same page as the homepage', {'/news': home}],
    ['same page as a nonsense path, /no-such-page-', {'*': lost}],
  ])('drops a page that %s', (why, routes) => {
    const {paths, notes} = fire({'/': home, '/stories': stories, ...routes});
    expect(paths).toEqual(['/stories']);
    expect(notes[0]).toContain(`/news dropped: ${why}`);
  });

  test.each([{status: 403}, {status: 429}, {cause: 'timeout'}, {cause: 'robots'}])('keeps %o as unverified', reply => {
    const [item] = fire({'/': home, '/news': reply}).items;
    expect(item).toMatchObject({url: `${HOME}news`, details: {verified: false}});
    expect(item.reasons.at(-1)).toMatch(/^unverified/);
    expect(item.confidence).toBeGreaterThan(70);
    expect(item.confidence).toBeLessThan(
      fire({'/': home, '/news': layout({main: posts('/news')})}).items[0].confidence,
    );
  });

  test('puts a living list above an abandoned or empty one', () => {
    for (const main of [posts('/news', 2018), '<p>Ring our office.</p>']) {
      expect(fire({'/': home, '/news': layout({main}), '/stories': stories}).paths).toEqual(['/stories', '/news']);
    }
  });
});

describe('finding', () => {
  test('reads the heading over a "See all" link', () => {
    const main = `<section><h2>Latest news</h2>${link('/ripples', 'See all')}</section>`;
    expect(fire({'/': layout({main}), '/ripples': stories}).items[0]).toMatchObject({
      url: `${HOME}ripples`,
      title: 'Latest news',
    });
  });

  test('finds a list with a name of its own by the posts under it', () => {
    const routes = {
      '/': layout({
        menu: link('/ripples', 'Ripples'),
        main: `<p>Welcome to the ponds of the valley</p>${posts('/ripples')}`,
      }),
    };
    expect(fire({...routes, '/ripples': stories}).paths).toEqual(['/ripples']);
  });

  test('goes on from a hub page and through a choice of language', () => {
    const hub = layout({main: link('/media/releases', 'Press releases')});
    expect(
      fire({'/': layout({menu: link('/media', 'Media')}), '/media': hub, '/media/releases': stories}).paths[0],
    ).toBe('/media/releases');
    expect(
      fire({'/': link('/cy/', 'Cymraeg') + link('/en/', 'English'), '/en/': home, '/stories': stories}).paths,
    ).toEqual(['/stories']);
  });

  test('follows robots.txt to a sitemap index and a compressed sitemap', () => {
    const {items} = fire({
      '/': layout(),
      '/robots.txt': `Sitemap: ${HOME}maps.xml`,
      '/maps.xml': `<sitemapindex><sitemap><loc>${HOME}pages.xml.gz</loc></sitemap></sitemapindex>`,
      '/pages.xml.gz': {body: gzipSync(`<urlset><url><loc>${HOME}over/nieuws</loc></url></urlset>`)},
      '/over/nieuws': stories,
    });
    expect(items).toMatchObject([{url: `${HOME}over/nieuws`, reasons: ['In the sitemap', expect.any(String)]}]);
  });

  test('offers no article, sign-up or other site', () => {
    const menu = [
      link('/news-of-a-very-rare-newt', 'News of a very rare newt'),
      link('/newsletter', 'Sign up for news'),
      link('https://gazette.example/news', 'News'),
    ].join('');
    expect(fire({'/': layout({menu}), '*': () => ({status: 403})})).toMatchObject({outcome: 'not_found', items: []});
  });

  test.each(
    'Aktuelles Actualités Noticias Notizie Notícias Nieuws Nyheter Nyheder Ajankohtaista Aktualności Aktuality Știri Hírek Νέα Haberler Новости Новини Notícies'.split(
      ' ',
    ),
  )('knows "%s" as words and as an address', word => {
    expect(scoreIndexLink({url: `${HOME}x`, text: word}).score).toBeGreaterThan(70);
    expect(scoreIndexLink({url: HOME + encodeURI(word), text: ''}).score).toBeGreaterThan(60);
  });
});
