import {expect, test} from 'vitest';
import {isWebUrl, urlKey} from './url-key.ts';
import {parseWebsite} from './website.ts';

test.each([
  ['acme.org', 'https://acme.org/'],
  ['  WWW.Acme.ORG/About ', 'https://www.acme.org/About'],
  ['HTTP://acme.org.', 'http://acme.org/'],
  ['http//acme.org', 'http://acme.org/'],
  ['https:/acme.org', 'https://acme.org/'],
  ['https:// acme.org', 'https://acme.org/'],
  ['www. acme.org', 'https://www.acme.org/'],
  ['<acme.org>', 'https://acme.org/'],
  ['\u200bacme.org:8080/a#top', 'https://acme.org:8080/a'],
  ['bücher.de', 'https://xn--bcher-kva.de/'],
  ['medium.com/@acme', 'https://medium.com/@acme'],
])('%j is read as %s', (typed, url) => expect(parseWebsite(typed)).toMatchObject({kind: 'address', url}));

test.each([
  'unknown',
  'n/a',
  'N.A.',
  '#N/A',
  '-',
  '2024',
  '3.14',
  'info@acme.org',
  'mailto:a@acme.org',
  'see acme.org',
  'javascript:alert(1)',
  'acme.org, www.other.org',
  'https://user:secret@acme.org',
])('%j is no address', typed => expect(parseWebsite(typed).kind).toBe('invalid'));

test('two spellings of a page share a key, and two pages do not', () => {
  expect(urlKey('http://WWW.Acme.org/news/?utm_source=x#top')).toBe(urlKey('https://acme.org/news'));
  expect(urlKey('https://acme.org/?p=101')).not.toBe(urlKey('https://acme.org/?p=102'));
  expect(urlKey('https://acme.org/News')).not.toBe(urlKey('https://acme.org/news'));
});

test('only http and https go into links', () => {
  expect(['https://acme.org', 'javascript:alert(1)', 'data:text/html,x', '//acme.org'].filter(isWebUrl)).toEqual([
    'https://acme.org',
  ]);
});
