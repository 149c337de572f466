import {expect, test} from 'vitest';
import {HOME, layout, pageOf, posts} from '../providers/site/testing/fake-site.ts';
import {navigationReason} from './article-url.ts';
import {loadPage, MAX_PAGE_DEPTH, mainText, pageTitle} from './load-page.ts';
import {isOwnSite} from './own-site.ts';
import {readDate} from './read-date.ts';
import {goneWording, isSamePage, nonsenseUrl} from './soft-404.ts';

test('a page is read in the header’s charset, and honours its base', () => {
  const body = Buffer.from(
    '<title>Café</title><base href="/fr/"><nav>Menu</nav><p>Un<p>Deux<script>x</script>',
    'latin1',
  );
  const page = loadPage({url: HOME, headers: {'content-type': 'text/html; charset="ISO-8859-1"'}, body});
  expect([pageTitle(page), page.url, mainText(page)]).toEqual(['Café', `${HOME}fr/`, 'Un\nDeux']);
});

test.each([
  ['https://blog.fernlow.org.uk/a', 'http://www.fernlow.org.uk', true],
  ['https://other.org.uk', 'https://fernlow.org.uk', false],
  ['https://a.github.io', 'https://b.github.io', false],
  ['https://a.wordpress.com', 'https://b.wordpress.com', false],
  ['https://sites.google.com/view/a/news', 'https://sites.google.com/view/a', true],
  ['https://sites.google.com/view/b', 'https://sites.google.com/view/a', false],
  ['https://www.facebook.com/b', 'https://facebook.com/a', false],
  ['http://127.0.0.1:81/', 'http://127.0.0.1:82/', false],
  ['nonsense', 'nonsense', false],
])('%s on the site %s: %s', (url, website, own) => expect(isOwnSite(url, website)).toBe(own));

test.each(['404', 'Oops! Page not found', 'Erreur 404 : page introuvable', 'Sivua ei löytynyt', 'Страница не найдена'])(
  '"%s" says that a page is gone',
  heading => expect(goneWording(pageOf(layout({main: `<h1>${heading}</h1>${posts('/news')}`})))).toBe(heading),
);

test.each(['404 ponds dug', 'Why “page not found” costs charities donors', 'Missing otter not found'])(
  'an article called "%s" is not gone',
  title =>
    expect(goneWording(pageOf(layout({title, main: `<h1>${title}</h1><p>${'Some prose. '.repeat(60)}`})))).toBeNull(),
);

test('pages are the same apart from the path they echo', () => {
  const lost = url => pageOf(layout({main: `<p>No luck with ${url}</p>`}), url);
  const probe = nonsenseUrl(`${HOME}about/news/`);
  expect(probe).toMatch(/example\/about\/no-such-page-\w+$/);
  expect(isSamePage(lost(`${HOME}about/news/`), lost(probe))).toBe(true);
  expect(isSamePage(pageOf(layout({main: posts('/news')})), lost(probe))).toBe(false);
});

test.each([
  ['news/page/2/', 'pagination'],
  ['news?page=3', 'pagination'],
  ['tag/newts', 'a tag page'],
  ['author/editor', 'an author page'],
  ['category/ponds/', 'a category page'],
  ['2024/05/', 'a date archive'],
  ['about/press-releases', 'a section page'],
  ['de/', 'a homepage'],
  ['?p=101', null],
  ['index.php?page=news&id=4', null],
  ['2024/05/thaw', null],
  ['category/news/thaw-comes-early', null],
  ['good-news-for-newts', null],
])('/%s is %s', (path, reason) => expect(navigationReason(HOME + path)).toBe(reason));

test.each([
  'March 4th, 2025',
  '4. März 2025',
  'le 4 mars 2025',
  '4 de marzo de 2025',
  '4 de març de 2025',
  '4 marca 2025',
  '4. března 2025',
  '2025. március 4.',
  '4 Μαρτίου 2025',
  '4 марта 2025 г.',
  '4. maaliskuuta 2025',
  '04.03.25',
  '2025-03-04',
])('"%s" is a date', text => expect(readDate(text)).toBe('2025-03-04T00:00:00.000Z'));

test('the language settles 03/04, and other numbers are not dates', () => {
  const monthIn = (language: string) => readDate('03/04/2025', {language})?.slice(5, 7);
  expect(['en-US', 'fr', 'en', ''].map(monthIn)).toEqual(['03', '04', undefined, undefined]);
  for (const text of ['31.02.2025', 'version 1.2.10', '12 ponds 2025']) expect(readDate(text)).toBeUndefined();
});

test('a page that nests too deeply is read as far as that point', () => {
  const read = (depth: number) => mainText(pageOf(`<p>Before</p>${'<div>'.repeat(depth)}After`));
  expect([read(MAX_PAGE_DEPTH - 5), read(200_000)]).toEqual(['Before\nAfter', 'Before']);
});
