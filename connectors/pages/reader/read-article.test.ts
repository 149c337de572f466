import {expect, it} from 'vitest';
import {readArticle} from './read-article.ts';
import {jsonLd, page, paragraphs, REPORT, replyOf, story, TITLE} from './testing/documents.ts';

it('gives the paragraphs without menus, and the title without the site', async () => {
  const head = '<meta property="og:site_name" content="Estuary Post">';
  const article = await readArticle(replyOf(story(12, '<script>track()</script>', {head})));
  expect(article).toMatchObject({kind: 'html', title: TITLE, publisher: 'Estuary Post', publishedAt: null});
  expect(article.text.split('\n\n').filter(line => line.startsWith('On day'))).toHaveLength(12);
  expect(article.text).not.toMatch(/Home|track/);
  expect(article.description.length).toBeLessThanOrEqual(201);
});

const META = '<meta property="article:published_time" content="2025-01-02T10:00:00+01:00">';
const SCHEMA = jsonLd({datePublished: '2025-02-03'});
it.each([
  ['metadata first', META + SCHEMA, '4 March 2025', '2025-01-02T09:00:00.000Z'],
  ['then JSON-LD', SCHEMA, '4 March 2025', '2025-02-03T00:00:00.000Z'],
  [
    'then the dateline',
    '<script type="application/ld+json">{broken</script>',
    '4. März 2025',
    '2025-03-04T00:00:00.000Z',
  ],
  ['not from an update', '', 'Updated 4 March 2025', null],
  ['not from the epoch', '<meta name="date" content="1970-01-01T00:00:00Z">', 'By the editors', null],
])('takes the date: %s', async (_, head, line, wanted) => {
  const html = page(`<h1>${TITLE}</h1><div>${line}</div>${paragraphs(8)}`, {head});
  expect((await readArticle(replyOf(html))).publishedAt).toBe(wanted);
});

it('decodes by the stated character set', async () => {
  const type = 'text/plain; charset=windows-1252';
  const article = await readArticle(replyOf(Buffer.from('Café notes\r\n\r\nOne\r\ntwo.', 'latin1'), {type}));
  expect(article).toMatchObject({kind: 'text', title: 'Café notes', text: 'Café notes\n\nOne two.', words: 4});
});

it('reads a mislabelled PDF, and leaves its bytes to the caller', async () => {
  const reply = replyOf(REPORT, {type: 'application/octet-stream'});
  const article = await readArticle(reply);
  expect(article).toMatchObject({kind: 'pdf', title: 'Salt marsh survey', publishedAt: '2025-03-04T00:00:00.000Z'});
  expect(article.text.split('\n\n')).toHaveLength(3);
  expect(reply.body.toString()).toBe(REPORT);
});

it.each(['', '<frameset><frame src="/a"></frameset>'])('finds no words in %j', async html => {
  expect((await readArticle(replyOf(html))).words).toBe(0);
});

it('says what it cannot read', async () => {
  await expect(readArticle(replyOf('x', {type: 'image/png'}))).rejects.toThrow(/image\/png/);
  await expect(readArticle(replyOf('%PDF-1.4 cut'))).rejects.toThrow(/PDF could not be read/);
});
