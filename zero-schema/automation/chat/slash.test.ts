import {expect, test} from 'vitest';
import {NEWS_PAGE} from '../../enrich/packs/news-page.ts';
import {BUILT_IN_PACKS} from '../../packs.ts';
import {changedView} from './grid-change.ts';
import {readSlash} from './slash.ts';

test('/fire starts a lone pack’s next step, and every pack of a bundle, also of a workspace’s own', () => {
  const packs = [...BUILT_IN_PACKS, {...NEWS_PAGE, key: 'jobs-page', bundle: 'our-pages'}];
  const verbFor = bundleKey => readSlash('/fire', {sheetId: 's', recordId: 'r', filter: [], bundleKey, packs}).verb;
  expect(['news-page', 'entity-pulse', 'our-pages'].map(verbFor)).toEqual(['fire.start', 'pulse.fire', 'pulse.fire']);
});

const columns = ['City', 'City, old', 'Income'].map(name => ({id: name.toUpperCase(), name}));

const viewAfter = (...lines: string[]) =>
  lines.reduce(
    (view, line) => changedView(view, readSlash(line, {filter: view.filter, bundleKey: 'news-page', columns}).args),
    {
      filter: [],
      sort: [],
    },
  );

test.each([
  ['city=Leeds', {kind: 'values', columnId: 'CITY', values: ['Leeds']}],
  ['City is not "York, UK"', {kind: 'values', columnId: 'CITY', values: ['York, UK'], not: true}],
  ['"City, old" contains ford', {kind: 'contains', columnId: 'CITY, OLD', text: 'ford'}],
  ['Income is missing', {kind: 'missing', columnId: 'INCOME'}],
  ['to review', {kind: 'status', bundleKey: 'news-page', is: 'review'}],
])('/filter %s', (text, condition) => expect(viewAfter(`/filter ${text}`).filter).toEqual([condition]));

test('filters add up, and the filter, the sort and the search are each set and cleared alone', () => {
  const lines = ['/search arts', '/filter Income >= 5', '/filter Income <= 9', '/sort City, old desc, income'];
  const [range, search] = [
    {kind: 'range', columnId: 'INCOME', min: '5', max: '9'},
    {kind: 'search', text: 'arts'},
  ];
  const sort = [
    {columnId: 'CITY, OLD', descending: true},
    {columnId: 'INCOME', descending: false},
  ];
  expect(viewAfter(...lines)).toEqual({filter: [range, search], sort});
  expect(viewAfter(...lines, '/filter')).toEqual({filter: [search], sort});
  expect(viewAfter(...lines, '/search', '/sort')).toEqual({filter: [range], sort: []});
});

test.each([
  ['/filter Town = Leeds', 'such as City'],
  ['/filter Income > 5', 'write >='],
  ['/filter City Leeds', 'Write a column and then'],
  ['/sort City sideways', 'write desc'],
])('%s is refused with what to write', (line, words) => expect(() => viewAfter(line)).toThrow(words));
