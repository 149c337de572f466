import {expect, test} from 'vitest';
import {atom, page, rss, rssItem, STORY} from '../shared/testing/invented-replies.ts';
import {answer, fire} from '../shared/testing/loopback.ts';

const read = (body, params = {}) => fire('feed', [answer(body)], {params: {url: 'BASE/news/feed', ...params}});

test('follows a page to its feed, passing over the comments', async () => {
  const link = href => `<link rel="alternate" type="application/rss+xml" href="${href}">`;
  const answers = [answer(page(link('/comments/feed/') + link('/feed/'))), answer(rss(rssItem()))];
  const {items, requests} = await fire('feed', answers, {params: {url: 'BASE/'}});
  expect(requests.map(({url}) => url.pathname)).toEqual(['/', '/feed/']);
  expect(items).toMatchObject([{url: STORY}]);
});

test('a page without a feed is nothing found', async () => {
  expect(await read(page())).toMatchObject({outcome: 'not_found', reason: expect.stringContaining('no feed')});
});

test('reads JSON Feed and RDF', async () => {
  const json = {
    version: 'https://jsonfeed.org/version/1.1',
    title: 'Q',
    items: [{id: STORY, content_html: '<p>Hi</p>'}],
  };
  expect((await read(json)).items).toMatchObject([{url: STORY, title: 'Hi', publisher: 'Q'}]);
  const rdf = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
    <channel><title>Q</title></channel><item rdf:about="${STORY}"><title>Hi</title></item></rdf:RDF>`;
  expect((await read(rdf)).items).toMatchObject([{url: STORY, title: 'Hi'}]);
});

test('takes the page of an Atom entry, resolved against xml:base', async () => {
  const entry = '<entry xml:base="/posts/"><title>A</title><link rel="edit" href="e"/><link href="a"/></entry>';
  const {items, base} = await read(atom(entry));
  expect(items[0].url).toBe(`${base}/posts/a`);
  expect(items[0].publishedAt).toBeUndefined();
});

test.each([
  ['Using the &lt;video&gt; tag', 'Using the <video> tag'],
  ['<![CDATA[<b>Bold</b> plans &#8211; R&D<script>x()</script>]]>', 'Bold plans – R&D'],
  ['Fish & chips', 'Fish & chips'],
])('the title %s is plain text', async (written, title) => {
  expect((await read(rss(rssItem(written)))).items[0].title).toBe(title);
});

test.each(['latin1', 'utf16le'])('reads a feed saved as %s', async encoding => {
  const title = 'La bibliothèque de graines a été ouverte près de la rivière';
  const feed = rss(rssItem(title)).replace('?>', encoding === 'latin1' ? ' encoding="ISO-8859-1"?>' : '?>');
  const mark = encoding === 'utf16le' ? '\ufeff' : '';
  expect((await read(Buffer.from(mark + feed, encoding))).items[0].title).toBe(title);
});

test('a limit keeps the newest, wherever they stand', async () => {
  const item = year => `<item><guid>${STORY}/${year}</guid><pubDate>${year}-01-02</pubDate></item>`;
  const {items, notes} = await read(rss(item(2019) + item(2021) + item(2020)), {limit: '1'});
  expect(items).toMatchObject([{url: `${STORY}/2021`}]);
  expect(notes).toEqual(['Kept the newest 1 of 3.']);
});
