import {describe, expect, it} from 'vitest';
import type {FoundItem} from '../../connector.ts';
import {confidenceIn} from './confidence.ts';
import {type Headline, Stories} from './copies.ts';
import {identityOf} from './identity.ts';
import {keywordScorer} from './relevance.ts';
import {type Sifting, sift} from './sift.ts';
import {extractiveSummary} from './summary.ts';

const identity = identityOf('Quill Harbour (QH Aid)', 'https://quillharbour.test/', [
  ['Town', 'Truro'],
  ['Country', 'United Kingdom'],
  ['X', 'https://x.com/qh_team'],
]);
const hit = (title: string, more: Partial<FoundItem> = {}) => ({
  url: 'https://paper.test/a/one-long-story',
  title,
  ...more,
});

function sifted(items: FoundItem[], more: Partial<Sifting>) {
  const base = {identity, contentType: undefined, ownSites: ['https://quillharbour.test/'], brief: 'grants'};
  const sifting = {...base, category: undefined, withinDays: 183, now: new Date('2026-06-01'), ...more};
  return sift({outcome: 'found', reason: '', items}, sifting);
}

it('ranks by how surely an item is about this organisation', () => {
  const scores = [
    hit('Quill Harbour opens in Truro', {excerpt: 'See quillharbour.test.'}),
    hit('Quill Harbour opens in Truro'),
    hit('Quill Harbour’s library opens'),
    hit('QH Aid opens a library'),
    hit('Quill Harbour opens in Ohio'),
    hit('Quill Harbour hotel opens in Ohio'),
  ].map(item => confidenceIn(item, identity).score);
  expect(scores).toEqual([...new Set(scores)].sort((a, b) => b - a));
});

it('scores relevance by the brief’s words, not the name’s, and heeds exclusions', () => {
  const scorer = keywordScorer('Funding for libraries and harbours. Not: football, match reports.', 'Quill Harbour');
  const [both, one, excluded, none] = [
    'Library funded',
    'A library opens',
    'Football library funded',
    'Quill Harbour moves',
  ].map(title => scorer(hit(title)));
  expect(both.score).toBeGreaterThan(one.score);
  expect(one.score).toBeGreaterThan(excluded.score);
  expect(excluded.reasons).toContain('the brief excludes “football”');
  expect(none.score).toBe(0);
});

describe('copies', () => {
  const story = {title: 'Quill Harbour gives 40 boats to island schools', publisher: 'Post', publishedAt: '2026-05-01'};
  const isCopy = (other: Partial<Headline>) =>
    new Stories('Quill Harbour', [story]).find({...story, publisher: 'Echo', ...other}) !== undefined;

  it.each([
    {title: 'UPDATE: Quill Harbour Gives 40 Boats To Island Schools - Echo'},
    {title: `${story.title}, trustees confirm`},
    {publishedAt: null},
  ])('folds %o', other => expect(isCopy(other)).toBe(true));

  it.each([
    ['Council will fund island school boats', 'Council won’t fund island school boats'],
    ['Council can fund island school boats', "Council can't fund island school boats"],
    ['Council will fund island school boats', 'Council may fund island school boats'],
    ['Island school boats get funding', 'Island school boats get funding cut'],
  ])('keeps “%s” and “%s” apart', (title, other) =>
    expect(
      new Stories('Quill Harbour', [{...story, title}]).find({...story, publisher: 'Echo', title: other}),
    ).toBeUndefined(),
  );

  it.each([
    {title: 'Quill Harbour gives 60 boats to island schools'},
    {title: 'Quill Harbour gives 40 boats to island clinics'},
    {title: 'Quill Harbour never gives 40 boats to island schools'},
    {publishedAt: '2025-05-01'},
    {publisher: 'Post', publishedAt: '2026-05-08'},
  ])('keeps %o apart', other => expect(isCopy(other)).toBe(false));
});

it('drops a list behind a wrapped link and what is too old, and keeps an unknown date unknown', () => {
  const wrapped = {details: {unresolved: true, publisherUrl: 'https://paper.test'}};
  const {items, notes} = sifted(
    [
      hit('Quill Harbour Archives', wrapped),
      hit('Old news', {publishedAt: '2025-01-01'}),
      hit('Undated news', wrapped),
    ],
    {category: 'media'},
  );
  expect(items).toMatchObject([{title: 'Undated news', publisher: 'paper.test'}]);
  expect(items[0].publishedAt).toBeUndefined();
  expect(notes).toHaveLength(2);
});

it('leaves the organisation’s own accounts out of its social mentions', () => {
  const urls = [
    'https://twitter.com/QH_Team/status/1',
    'https://bsky.app/profile/quillharbour.test/post/2',
    'https://www.linkedin.com/posts/quill-harbour_activity-3',
    'https://x.com/neighbour',
    'https://x.com/neighbour/status/4',
  ];
  const {items} = sifted(
    urls.map(url => hit('Thanks, Quill Harbour', {url})),
    {category: 'social'},
  );
  expect(items).toMatchObject([{url: urls[4], contentType: 'x', details: {authorUrl: 'https://x.com/neighbour'}}]);
});

it('summarises from the items that are about the organisation', () => {
  const item = (title: string, confidence = 80) => ({
    title,
    excerpt: '',
    url: 'https://paper.test/story',
    confidence,
    relevance: 50,
  });
  const {text, themes} = extractiveSummary(
    [
      item('Quill Harbour funds island schools'),
      item('Boats reach island schools'),
      item('Hotel bar', 30),
      item('Hotel spa', 30),
    ],
    'Quill Harbour',
  );
  expect(themes).toEqual(['island schools']);
  expect(text).toMatch(/^2 items from 1 publisher, such as .*2 more may be about somebody else\.$/);
  expect(text).not.toContain('Hotel');
});
