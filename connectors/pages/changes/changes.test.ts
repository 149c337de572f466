import {expect, test} from 'vitest';
import {piecesOf} from '../../../zero-schema/review/updates/passages.ts';
import {isSlight} from './compare.ts';
import {compareWordings, readWording} from './read-wording.ts';

const URL = 'https://fund.example/apply';
const TERMS = `<p>Grants of up to £20,000 are open to groups with charity status. We answer within six weeks.</p>
  <p>Tell us what you want to do, who it is for and what it will cost. We read every application that reaches us.</p>`;
const page = (main, around = '') => `<title>How to apply</title><body>${around}<div><h1>How to apply</h1>${main}</div>`;
const read = (html, status = 200) =>
  readWording(URL, {ok: true, url: URL, status, headers: {}, body: Buffer.from(html)});
const compare = async (before, after, status?) => compareWordings(await read(before), await read(after, status));

test('a reworded sentence is shown word by word', async () => {
  const after = TERMS.replace('£20,000', '£35,000').replace('with charity', 'with or without charity');
  const {outcome, passages} = await compare(page(TERMS), page(after));
  expect([outcome, passages.length, isSlight(passages)]).toEqual(['changed', 1, false]);
  const marked = piecesOf(passages[0]).flatMap(({mark, text}) => (mark ? `${mark} ${text.trim()}` : []));
  expect(marked).toEqual(['removed £20,000', 'added £35,000', 'added or without']);
});

test.each([
  ['a menu', page(TERMS, '<nav><a href="/a">Jobs</a></nav>'), page(TERMS, '<nav><a href="/b">Events</a></nav>')],
  [
    'an unmarked menu',
    page(TERMS),
    page(TERMS, '<ul><li><a href="/a">Home</a><li><a href="/b">Jobs</a><li><a href="/c">Our work</a></ul>'),
  ],
  [
    'a counter',
    page(`${TERMS}<p>1,204 views · updated 3 days ago</p>`),
    page(`${TERMS}<p>1,377 views · updated a month ago</p>`),
  ],
  ['a cookie notice', page(TERMS), page(TERMS, '<div>This site uses cookies. Carry on to agree.</div>')],
  ['the copyright year', page(`${TERMS}<p>© 2025 The Fund</p>`), page(`${TERMS}<p>© 2026 The Fund</p>`)],
  ['markup', page(TERMS), page(TERMS.replace('up to', '<b>up</b><br>to').replaceAll('<p>', '<p class="x">'))],
  ['the order', page(TERMS), page(TERMS.split('\n').reverse().join(''))],
])('%s is no change', async (_, before, after) => {
  expect((await compare(before, after)).outcome).toBe('same');
});

test('a label changes even when the page has the new word elsewhere', async () => {
  const rounds = state => page(`${TERMS}<h2>Spring</h2><p>${state}</p><h2>Winter</h2><p>Closed</p>`);
  expect((await compare(rounds('Open'), rounds('Closed'))).passages).toEqual([{before: 'Open', after: 'Closed'}]);
});

test('a change of punctuation alone is slight', async () => {
  expect(isSlight((await compare(page(TERMS), page(TERMS.replace('do,', 'do;')))).passages)).toBe(true);
});

test.each([
  ['a bot check', '<title>Just a moment...</title><p>Checking your browser</p>', 200],
  ['an outage', page(TERMS), 503],
  ['a notice in words that no rule knows', '<p>Tämä toiminto on tilapäisesti estetty.</p>', 200],
])('%s could not be checked', async (_, after, status) => {
  expect((await compare(page(TERMS.repeat(4)), after, status)).outcome).toBe('unreadable');
});
