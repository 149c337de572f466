import {describe, expect, test} from 'vitest';
import {fire, HOME, layout, link} from './testing/fake-site.ts';

const asked = ({requests}) => requests.map(({url}) => url.replace(HOME, '/'));
const MENU = link('/contact', 'Contact') + link('/team', 'Our team') + link('/shop', 'Shop');
const SITE = {
  '/': layout({menu: MENU}),
  '/contact': layout({title: 'Contact', main: '<h1>Contact</h1><p>Phone: 020 7946 0011</p>'}),
};

describe('a fact', () => {
  test('is looked for only on the pages that it needs, and names the page that says so', () => {
    const result = fire(SITE, {want: 'phone'});
    expect(asked(result)).toEqual(['/', '/contact']);
    expect(result.items).toMatchObject([
      {url: `${HOME}contact`, value: '+44 20 7946 0011', quote: 'Phone: 020 7946 0011'},
    ]);
  });

  test('that the homepage gives surely takes no further request', () => {
    expect(asked(fire({'/': layout({menu: MENU, footer: 'Tel 020 7946 0011'})}, {want: 'phone'}))).toEqual(['/']);
  });

  test('is not called missing when the page that should have it was refused', () => {
    expect(fire({...SITE, '/contact': {status: 403}}, {want: 'phone'})).toMatchObject({
      outcome: 'error',
      cause: 'blocked',
    });
    expect(fire({...SITE, '/contact': {status: 404}}, {want: 'phone'}).outcome).toBe('not_found');
  });
});

describe('an inner page in the list', () => {
  test('gives way to the root', () => {
    expect(asked(fire(SITE, {want: 'phone', website: `${HOME}news/newts`}))).toEqual(['/', '/contact']);
  });

  test('stays when the root is somebody else’s, whose details and pages do not count', () => {
    const footer = 'Tel 020 7946 0099';
    const routes = {
      '/': layout({title: 'Fernlow College', menu: MENU, footer}),
      '/newts/': layout({title: 'Newt Lab', menu: MENU, main: link('/newts/contact', 'Contact us'), footer}),
      '/newts/contact': layout({main: '<h1>Contact</h1><p>Phone: 020 7946 0011</p>', footer}),
    };
    const result = fire(routes, {want: 'phone', name: 'Newt Lab', website: `${HOME}newts/`});
    expect(asked(result)).toEqual(['/', '/newts/', '/newts/contact']);
    expect(result.items.filter(({confidence}) => confidence >= 70)).toMatchObject([{value: '+44 20 7946 0011'}]);
  });

  test('on a shared host is the only start', () => {
    const website = 'https://sites.google.com/view/fernlow/';
    expect(asked(fire({[website]: layout()}, {want: 'phone', website}))).toEqual([website]);
  });
});

describe('a page', () => {
  test('is opened to confirm it, and dropped when it is the homepage again', () => {
    expect(fire(SITE, {want: 'contact-page'}).items).toMatchObject([
      {url: `${HOME}contact`, details: {verified: true}},
    ]);
    expect(fire({...SITE, '/contact': {url: HOME, body: SITE['/']}}, {want: 'contact-page'}).items).toEqual([]);
  });

  test('that refuses keeps its confidence, marked unverified', () => {
    const [item] = fire({...SITE, '/contact': {status: 403}}, {want: 'contact-page'}).items;
    expect(item.confidence).toBeGreaterThanOrEqual(90);
    expect(item.details).toEqual({verified: false});
  });

  test('that no link leads to, and that refuses, is never accepted by rule', () => {
    const main = ['newts', 'reeds', 'herons']
      .map(topic => link(`/news/a-good-year-for-${topic}`, `A good year for ${topic}`))
      .join('');
    const [item] = fire({'/': layout({main}), '*': () => ({status: 403})}).items;
    expect(item).toMatchObject({
      url: expect.stringMatching(/news\/?$/),
      details: {verified: false, waitsForPerson: true},
    });
    expect(item.confidence).toBeLessThan(70);
  });

  test('may be linked only from the about page', () => {
    const routes = {
      '/': layout(),
      '/about': layout({main: link('/reports', 'Annual reports')}),
      '/reports': layout({main: '<h1>Annual reports</h1>'}),
    };
    expect(fire(routes, {want: 'report-page'}).paths).toEqual(['/reports']);
  });

  test('can be about the user’s own words, which must be given', () => {
    const routes = {...SITE, '/shop': layout({main: '<p>Our shop sells nets.</p>'})};
    expect(fire(routes, {want: 'topic-page', params: {topic: 'shops'}}).paths).toEqual(['/shop']);
    expect(fire(routes, {want: 'topic-page'}).cause).toBe('bad-input');
  });
});
