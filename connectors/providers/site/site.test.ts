import {describe, expect, test} from 'vitest';
import {fire, HOME, layout, link, posts} from './testing/fake-site.ts';

describe('the homepage', () => {
  test.each([
    ['blocked', {status: 403}],
    ['blocked', '<title>Just a moment...</title><p>Hold on'],
    ['gone', {status: 404}],
    ['gone', '<h1>This domain is for sale</h1>'],
    ['service-down', {status: 500}],
    ['unreadable', '<div id="app"></div><script src="/app.js"></script>'],
    ['unreadable', {headers: {'content-type': 'application/pdf'}}],
    ['robots', {cause: 'robots'}],
  ])('is an error with cause %s for %o', (cause, reply) => {
    expect(fire({'/': reply})).toMatchObject({outcome: 'error', cause, advice: expect.any(String)});
  });

  test('passes on a throttle and its pause', () => {
    expect(fire({'/': {status: 429, headers: {'retry-after': '40'}}})).toMatchObject({
      outcome: 'rate_limited',
      retryAfterSeconds: 40,
    });
  });

  test.each([null, 'n/a'])('sends nothing for the website %s', website => {
    expect(fire({}, {website})).toMatchObject({cause: 'bad-input', requests: []});
  });

  test('is sought under www. and http, and keeps the first cause when neither answers', () => {
    const routes = {'/': {cause: 'tls'}, '*': () => ({cause: 'connection'})};
    expect(fire(routes).cause).toBe('tls');
    expect(fire({...routes, 'http://fernlow.example/': layout()}, {want: 'x'}).facts.finalUrl).toBe(
      'http://fernlow.example/',
    );
    expect(fire({...routes, 'https://www.fernlow.example/': layout()}, {want: 'x'}).notes[0]).toContain('www.fernlow');
  });

  test('follows a meta refresh, but not for ever', () => {
    const to = path => `<meta http-equiv="Refresh" content="0; URL='${path}'">`;
    expect(fire({'/': to('/start'), '/start': layout()}).facts.finalUrl).toBe(`${HOME}start`);
    expect(fire({'/': to('/start'), '/start': to('/')}).cause).toBe('redirect-loop');
  });

  test('yields feeds, without comment feeds, and the WordPress API', () => {
    const feed = href => `<link rel="alternate" type="application/rss+xml" href="${href}">`;
    const head = `${feed('/comments/feed/')}${feed('/feed/')}<link rel="https://api.w.org/" href="/wp-json/">`;
    expect(fire({'/': layout({head})}).facts).toMatchObject({feeds: [`${HOME}feed/`], wordpressApi: `${HOME}wp-json/`});
  });
});

describe('profiles', () => {
  test('are its own, from one request', () => {
    const footer = `${link('https://x.com/wix', 'Twitter')}${link('https://twitter.com/FernlowTrust', 'Twitter')}
      <p>Site by ${link('https://x.com/pixelmoth', 'Pixel Moth')}</p>`;
    const {paths, requests} = fire(
      {'/': layout({footer, main: link('https://x.com/somemayor', 'the mayor')})},
      {want: 'x'},
    );
    expect(paths).toEqual(['https://x.com/FernlowTrust']);
    expect(requests).toHaveLength(1);
  });

  test('come from structured data and rel=me, even on a page drawn by JavaScript', () => {
    const graph = [
      {'@type': 'Person', name: 'Editor', sameAs: 'https://linkedin.com/in/editor'},
      {'@type': 'NGO', sameAs: ['https://linkedin.com/company/fernlow']},
    ];
    const body = `<script type="application/ld+json">${JSON.stringify({'@graph': graph})}</script>
      <script type="application/ld+json">{broken</script><link rel="me" href="https://pond.example/@fernlow"><script src="a.js"></script>`;
    expect(fire({'/': body}, {want: 'linkedin'}).paths).toEqual(['https://www.linkedin.com/company/fernlow']);
    expect(fire({'/': body}, {want: 'mastodon'}).paths).toEqual(['https://pond.example/@fernlow']);
    expect(fire({'/': body}, {want: 'youtube'}).cause).toBe('unreadable');
  });
});

describe('a website', () => {
  test('is confirmed by its name, and reported when it has moved', () => {
    const [item] = fire({'/': {url: 'https://ponds.example/', body: layout()}}, {want: 'website'}).items;
    expect(item).toMatchObject({url: 'https://ponds.example/', details: {movedFrom: HOME}});
    expect(item.confidence).toBeGreaterThan(80);
  });

  test('is not offered when it is somebody else’s', () => {
    const routes = {'https://tyres.example/': layout({title: 'Cheap tyres'})};
    expect(fire(routes, {want: 'website', params: {url: 'tyres.example'}}).outcome).toBe('not_found');
  });
});

describe('articles', () => {
  const list = main => fire({'/news': layout({main})}, {want: 'articles', params: {url: `${HOME}news`}});

  test('are posts with dates and excerpts, never ways around the list', () => {
    const around = [
      '/news/page/2',
      '/tag/newts',
      '/author/editor',
      '/news/2025/03/',
      '/press',
      'https://gazette.example/a-b-c-d-e',
    ];
    const {items} = list(
      posts('/news') + around.map(href => `<p>${link(href, 'Read all about it here')} 1 March 2025</p>`).join(''),
    );
    expect(items).toHaveLength(4);
    expect(items[1]).toEqual({
      url: `${HOME}news/a-year-of-reeds`,
      title: 'A year of reeds',
      publishedAt: '2025-03-09T00:00:00.000Z',
      excerpt: 'What our volunteers learnt about reeds this season.',
    });
  });

  test('take the heading for a "Read more" link, and leave out a card’s topic', () => {
    const card = id =>
      `<div><p>${link('/ponds', 'Ponds')} 0${id}.02.2025</p><h2>Thaw ${id}</h2>${link(`/?p=${id}`, 'Read more')}</div>`;
    expect(list(card(1) + card(2)).items.map(({title, publishedAt}) => [title, publishedAt.slice(0, 10)])).toEqual([
      ['Thaw 1', '2025-02-01'],
      ['Thaw 2', '2025-02-02'],
    ]);
  });

  test('take the right date in a flat list', () => {
    const heading = id => `<h3>${link(`/news/thaw-${id}`, `Thaw ${id}`)}</h3>`;
    const date = id => `<p>${id} May 2024</p>`;
    for (const row of [id => date(id) + heading(id), id => heading(id) + date(id)]) {
      expect(list([1, 2, 3].map(row).join('')).items.map(({publishedAt}) => publishedAt[9])).toEqual(['1', '2', '3']);
    }
  });
});
