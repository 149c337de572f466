import {expect, test} from 'vitest';
import {loadPage, visibleText} from './load-page.ts';
import {obstacleOf} from './obstacle.ts';
import {skimPage} from './skim-page.ts';

const reply = (html, encoding = 'utf8') => ({
  ok: true,
  status: 200,
  url: 'https://fund.example/',
  headers: {},
  body: Buffer.from(html, encoding),
});

test.each([
  ['code', '<style>p::after{content:"<b>"}</style><p>One</p><SCRIPT>if (a < b) write("<p>No</p>")</SCRIPT ><p>Two</p>'],
  ['a tag left open in a comment', '<!-- <script src="old.js"> --><p>One</p><script>1</script><p>Two</p>'],
  ['a drawing', '<svg><style/><script href="a.js"/></svg><p>One</p><style-guide>Two</style-guide>'],
  ['a comment opened in data', '<script type="application/json">"<!--"</script><p>One</p><p>Two</p>'],
  ['a program that never ends', '<p>One</p><p>Two</p><script>write("<p>No</p>")'],
])('a visitor’s text is the same with %s', (_, html) => {
  expect(visibleText(skimPage(reply(html)))).toBe('One\nTwo');
  expect(visibleText(loadPage(reply(html)))).toBe('One\nTwo');
});

test('programs are left out, and data and the encoding are kept', () => {
  const html = '<meta charset="latin1"><script>run()</script><script type="application/ld+json">"Café"</script>';
  expect(skimPage(reply(html, 'latin1')).$('script').text()).toBe('"Café"');
});

test('a wall is still known by its program', () => {
  expect(obstacleOf(skimPage(reply('<script>window._cf_chl_opt = {}</script>')))).toBe('bot-wall');
});
