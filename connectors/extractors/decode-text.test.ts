import {expect, test} from 'vitest';
import {decodeText} from './decode-text.ts';

test.each(['utf8', 'latin1'])('the first accent may come after a megabyte of plain letters, in %s', encoding => {
  const text = `${'1,The Plain Trust\n'.repeat(70_000)}2,Café Müller\n`;
  expect(decodeText(Buffer.from(text, encoding)).text.slice(-14)).toBe('2,Café Müller\n');
});

test('an English list in UTF-8 with one accent is not taken for Latin-1', () => {
  const text = `Name\n${'The Plain Trust for the Arts\n'.repeat(50)}Café Society\n`;
  expect(decodeText(Buffer.from(text))).toEqual({text, encoding: 'UTF-8'});
});
