import {expect, test} from 'vitest';
import {passagesOf, searchPassages} from './passages.ts';

test('a heading stays with its paragraph', () => {
  expect(passagesOf('Deadlines\n\nApply by 3 May.\n\nWe restore ponds.')).toEqual([
    'Deadlines Apply by 3 May.',
    'We restore ponds.',
  ]);
});

test('a long text is cut at sentences, then at words, and nothing is lost', () => {
  const text = `${'Our volunteers count newts each spring. '.repeat(40)}${'reed '.repeat(300)}${'x'.repeat(1200)}`;
  const passages = passagesOf(text);
  expect(passages[0]).toMatch(/spring\.$/);
  expect(Math.max(...passages.map(each => each.length))).toBeLessThanOrEqual(561);
  expect(passages.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
});

test('the passage with most of the question comes first, whatever its endings and accents', () => {
  const passages = [{text: 'Our grants are small.'}, {text: 'The CAFÉ grant closes in May.'}, {text: 'We dig ponds.'}];
  const found = searchPassages(passages, 'When are the cafe grants closing?');
  expect(found.map(({passage}) => passage)).toEqual([passages[1], passages[0]]);
  expect(found[0].coverage).toBe(1);
});

test('a question without meaningful words finds nothing', () => {
  expect(searchPassages(['What is it?'], 'what is it')).toEqual([]);
  expect(passagesOf(' \n ')).toEqual([]);
});
