import {expect, test} from 'vitest';
import {unwrapLink} from './unwrap.ts';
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
  ['acme.org/#/report/1', 'https://acme.org/#/report/1'],
  ['https://www.google.com/url?q=https://acme.org/&sa=D', 'https://acme.org/'],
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

test.each([
  ['#/report/1', '#/report/2'],
  ['#!report-1', '#!report-2'],
  ['?ref=101', '?ref=102'],
  ['?ref=AB-C', '?ref=AB-D'],
])('%s and %s are different pages', (one, other) =>
  expect(urlKey(`https://acme.org/${one}`)).not.toBe(urlKey(`https://acme.org/${other}`)),
);

test.each(['#/', '#!/', '#top', '?ref=twitter', '?ref=letters.example.com', '?fbclid=1&utm_medium'])(
  '%s changes no page',
  end => expect(urlKey(`https://acme.org/${end}`)).toBe('acme.org'),
);

const PAGE = 'https://acme.org/a_b?p=1&q=2#/x';
const inner = encodeURIComponent(PAGE);

test.each([
  `https://eur03.safelinks.protection.outlook.com/?url=${inner}&data=05`,
  `https://www.google.co.uk/url?sa=t&url=${inner}`,
  `https://l.facebook.com/l.php?u=${encodeURIComponent(`https://www.google.com/url?q=${inner}`)}&h=A`,
  `https://www.bing.com/ck/a?u=a1${Buffer.from(PAGE).toString('base64url')}`,
  'https://urldefense.proofpoint.com/v2/url?u=https-3A__acme.org_a-5Fb-3Fp-3D1-26q-3D2-23_x&d=Dw',
  'https://urldefense.com/v3/__https://acme.org/a_b?p=1&q=2*/x__;Iw!!AbC$',
])('the wrapper comes off %s', wrapped => {
  expect(unwrapLink(wrapped)).toBe(PAGE);
  expect(urlKey(wrapped)).toBe(urlKey(PAGE));
});

test.each([
  `https://acme.org/share?url=${inner}`,
  'https://www.google.com/url?q=funders',
  'https://urldefense.proofpoint.com/v2/url?u=https-3A__acme.org-2',
  'no address',
])('%s is left as it is', address => expect(unwrapLink(address)).toBe(address));
