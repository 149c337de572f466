import {describe, expect, test} from 'vitest';
import {inputFor} from '../../providers/shared/testing/loopback.ts';
import {judge} from './judge.ts';

const OWN = 'https://thornmeade.example';
const hit = (url, title = 'Untitled', more = {}) => ({url, title, ...more});
const judged = (want, items, changes = {}) =>
  judge({outcome: 'found', reason: 'Found.', items, credits: 1}, inputFor({want, ...changes}));
const urls = ({items}) => items.map(({url}) => url);

test('scored items and failures are left alone', () => {
  const items = [hit('https://elsewhere.example/', 'Blog', {confidence: 40})];
  expect(judged('news-page', items)).toMatchObject({reason: 'Found.', items});
  const throttled = {outcome: 'rate_limited', reason: 'Wait.', items: []};
  expect(judge(throttled, inputFor())).toBe(throttled);
});

describe('news-page', () => {
  test('ranks the own site’s indexes, once each, and notes what it dropped', () => {
    const result = judged('news-page', [
      hit('https://rival.example/news', 'News'),
      hit(`${OWN}/stories`, 'Stories'),
      hit(`${OWN}/news/`, 'News | Thornmeade Trust'),
      hit('http://www.thornmeade.example/news?utm_source=a', 'News'),
      hit(`${OWN}/donate`, 'Donate'),
    ]);
    expect(urls(result)).toEqual([`${OWN}/news/`, `${OWN}/stories`]);
    expect(result.notes).toEqual([
      'Dropped 1 on another site: rival.example/news',
      'Dropped 1 not a list of news: thornmeade.example/donate',
      'Dropped 1 duplicate.',
    ]);
  });

  const articles = ['2026/01/seed-library-opens-today', '2025/11/a-new-chair-is-named'].map(path =>
    hit(`${OWN}/news/${path}`),
  );

  test('infers the parent of several articles, but not of one', () => {
    const result = judged('news-page', articles);
    expect(urls(result)).toEqual([`${OWN}/news/`]);
    expect(result.items[0].confidence).toBeLessThan(80);
    expect(result.reason).toBe('The service returned 2 hits, which gave 1 suggestion.');
    expect(judged('news-page', articles.slice(1)).outcome).toBe('not_found');
  });

  test('articles add to an index that was itself a hit', () => {
    const index = hit(`${OWN}/news`, 'News');
    const {items} = judged('news-page', [index, ...articles]);
    expect(items).toMatchObject([{url: index.url, title: 'News'}]);
    expect(items[0].confidence).toBeGreaterThan(judged('news-page', [index]).items[0].confidence);
  });

  test('wrapped links count only when their site is a news subdomain', () => {
    const wrapped = publisherUrl =>
      ['a', 'b'].map(id =>
        hit(`https://news.google.com/rss/articles/${id}`, 'Story', {details: {unresolved: true, publisherUrl}}),
      );
    expect(urls(judged('news-page', wrapped('https://news.thornmeade.example')))).toEqual([
      'https://news.thornmeade.example/',
    ]);
    expect(judged('news-page', wrapped(OWN)).reason).toContain('2 whose address Google hides');
  });

  test('when nothing fits it says why, and the charge stands', () => {
    expect(judged('news-page', [hit('https://rival.example/news', 'News')])).toMatchObject({
      outcome: 'not_found',
      reason: 'The service returned 1 hit, but none fits: 1 on another site.',
      credits: 1,
    });
  });
});

describe('website', () => {
  const home = hit('https://www.thornmeadetrust.org/', 'Thornmeade Trust | Home');

  test('takes the homepage, never a page about the organisation', () => {
    const about = [
      'https://en.wikipedia.org/wiki/Thornmeade_Trust',
      'https://www.facebook.com/thornmeadetrust',
      'https://medium.com/@thornmeadetrust',
      'https://listings.example/thornmeade-trust',
    ];
    const result = judged('website', [
      ...about.map(url => hit(url, 'Thornmeade Trust')),
      hit(`${home.url}about`),
      home,
    ]);
    expect(urls(result)).toEqual([home.url]);
    expect(result.items[0].confidence).toBeGreaterThanOrEqual(80);
  });

  test('an inner page leads to its homepage', () => {
    expect(urls(judged('website', [hit(`${OWN}/who-we-are`, 'About Thornmeade Trust')]))).toEqual([`${OWN}/`]);
  });

  test('a shared word alone is not sure, nor are two good fits', () => {
    expect(judged('website', [hit(`${OWN}/`, 'Thornmeade Plumbing')]).items[0].confidence).toBeLessThan(70);
    const {items} = judged('website', [home, hit('https://thornmeadetrust.org.uk/', 'Thornmeade Trust')]);
    expect(items.map(({confidence}) => confidence < 70)).toEqual([true, true]);
  });
});

describe('profiles', () => {
  const profile = hit('https://twitter.com/ThornmeadeTrust?lang=en', 'Thornmeade Trust (@ThornmeadeTrust) / X');

  test('posts, share links, strangers and other platforms are dropped', () => {
    const others = ['x.com/ThornmeadeTrust/status/1', 'x.com/intent/tweet?text=a', 'facebook.com/ThornmeadeTrust'];
    const hits = [
      ...others.map(path => hit(`https://${path}`, 'Thornmeade Trust')),
      hit('https://x.com/otters', 'Otters'),
    ];
    expect(urls(judged('x', [...hits, profile]))).toEqual(['https://x.com/ThornmeadeTrust']);
  });

  test('the domain makes it sure, and a rival takes that away', () => {
    const confidence = (...hits) => judged('x', hits).items[0].confidence;
    expect(confidence({...profile, excerpt: 'Seeds. www.thornmeade.example.'})).toBeGreaterThanOrEqual(90);
    expect(confidence({...profile, excerpt: 'notthornmeade.example'})).toBe(confidence(profile));
    expect(confidence(profile, hit('https://x.com/thornmeade', 'Thornmeade Trust'))).toBeLessThan(60);
    expect(confidence(hit('https://x.com/friendsofqb', 'Friends of Thornmeade Trust'), profile)).toBe(
      confidence(profile),
    );
  });

  test('an employee is not the organisation', () => {
    const employee = hit('https://www.linkedin.com/in/member-1', 'Trustee at Thornmeade Trust | LinkedIn');
    expect(judged('linkedin', [employee]).reason).toContain('1 of a person');
  });
});

test('articles keep their order and lose navigation pages', () => {
  const kept = [
    hit(`${OWN}/?p=2`),
    hit(`${OWN}/?p=1`),
    hit('https://www.youtube.com/watch?v=a', 'Film', {details: {post: true}}),
  ];
  expect(judged('articles', [hit(`${OWN}/news/page/2`), ...kept, hit(`${OWN}/tag/seeds`)]).items).toEqual(kept);
});

test('links are all kept, those with the name first', () => {
  const hits = [hit('https://a.example/'), hit('https://b.example/', 'The Thornmeade Trust grows')];
  expect(urls(judged('links', hits))).toEqual(['https://b.example/', 'https://a.example/']);
});
