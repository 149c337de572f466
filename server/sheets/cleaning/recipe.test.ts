import * as v from 'valibot';
import {expect, test} from 'vitest';
import {CleaningSchema} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {groupNearValues} from './near-values.ts';
import {recipeOf} from './recipe.ts';

const apply = (cleaning: object, ...texts: string[]) =>
  recipeOf(v.parse(CleaningSchema, {columnId: 'a', columnIds: ['a', 'b'], ...cleaning})).apply(texts);

test.each([
  [{find: 'st.', replaceWith: 'Saint'}, 'St. Anne, Stow', 'Saint Anne, Stow'],
  [{find: 'st.', replaceWith: 'Saint', matchCase: true}, 'St. Anne', 'St. Anne'],
  [{find: 'caf', replaceWith: 'X', match: 'word'}, 'café caf', 'café X'],
  [{find: 'n/a', replaceWith: '', match: 'cell'}, ' N/A ', ''],
  [{find: 'n/a', replaceWith: '', match: 'cell'}, 'in/at', 'in/at'],
  [{find: 'USD', replaceWith: '$& $1'}, 'USD', '$& $1'],
  [{find: '^(.+), (.+)$', replaceWith: '$2 $1 $$', match: 'pattern'}, 'Trust, The', 'The Trust $'],
])('replacing with %j makes %j into %j', (options, text, result) => {
  expect(apply({kind: 'replace', ...options}, text)).toEqual([result]);
});

test.each([
  ['keep', ' Alder\u00a0 Trust\u200b \n a.example ', 'Alder Trust\na.example'],
  ['title', "FRIENDS OF ST MARY'S AND O'NEILL-ÉCOLE", "Friends of St Mary's and O'Neill-École"],
  ['title', 'the UNICEF fund of McArthur', 'The UNICEF Fund of McArthur'],
  ['sentence', 'WE FUND ARTS. ÉCOLES TOO', 'We fund arts. Écoles too'],
  ['upper', 'école', 'ÉCOLE'],
  ['lower', 'INFO@Trust.example', 'info@trust.example'],
])('case %s makes %j into %j', (letterCase, text, result) => {
  expect(apply({kind: 'tidy', letterCase}, text)).toEqual([result]);
});

test.each([
  [{separator: ','}, 'Leeds, West Yorkshire, UK', ['Leeds', 'West Yorkshire, UK']],
  [{separator: ',', fromEnd: true}, 'Leeds, West Yorkshire, UK', ['Leeds, West Yorkshire', 'UK']],
  [{separator: ','}, 'Leeds', ['Leeds', '']],
  [{separator: ',', fromEnd: true}, 'UK', ['', 'UK']],
  [{separator: ' '}, ' Alder  Trust', ['Alder', 'Trust']],
])('splitting with %j loses nothing of %j', (options, text, parts) => {
  expect(apply({kind: 'split', names: ['A', 'B'], ...options}, text)).toEqual(parts);
});

test('a join passes over empty cells', () => {
  expect(apply({kind: 'join', name: 'C', separator: ', '}, 'Leeds ', '', 'UK')).toEqual(['Leeds, UK']);
});

const grouped = (likeness: 'words' | 'spelling', texts: string[]) =>
  groupNearValues(new Map(texts.map(text => [text, 1])), likeness).map(group => group.map(({text}) => text));

test('values with the same words are grouped, the neatest first', () => {
  expect(grouped('words', ['arts & culture ', 'CULTURE AND ARTS', 'Arts and Culture', 'U.K.', 'UK', 'Arts'])).toEqual([
    ['Arts and Culture', 'CULTURE AND ARTS', 'arts & culture '],
    ['U.K.', 'UK'],
  ]);
});

test('a slip of one letter or a legal form is grouped only when asked for', () => {
  const texts = ['Education', 'Eductaion', 'Educaton', 'Alder Ltd', 'Alder'];
  expect(grouped('words', texts)).toEqual([]);
  expect(grouped('spelling', texts)).toEqual([texts.slice(0, 3), texts.slice(3)]);
});

test('what only looks alike stays apart', () => {
  const texts = ['Iran', 'Iraq', 'Austria', 'Australia', 'Fund 2024', 'Fund 2025', '1.5', '15', '-15', 'C', 'C++'];
  expect(grouped('spelling', [...texts, '東京', '京都', '?', '-', '', ' '])).toEqual([]);
});
