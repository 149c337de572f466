import {expect, test} from 'vitest';
import {fillTemplate} from '../fires/templates.ts';
import {linksIn, splitAtLinks} from './answers.ts';
import {templateParts} from './template-parts.ts';

test.each([
  ['See https://a.example/news.', ['https://a.example/news']],
  ['[report](https://a.example/r?id=1), or (www.b.example).', ['https://a.example/r?id=1', 'https://www.b.example']],
  ['**https://a.example/wiki/Fund_(UK)**', ['https://a.example/wiki/Fund_(UK)']],
  ['javascript:alert(1) and https://', []],
])('finds the links in %s', (text, links) => {
  expect(linksIn({text})).toEqual(links);
  expect(splitAtLinks(text).reduce((all, part) => all + part.text, '')).toBe(text);
});

test('the highlighted parts of a template add up to the text that is sent', () => {
  const columns = [{id: 'c', name: 'Home town'}];
  const subject = {name: 'Fund', website: {kind: 'empty'}, record: {cells: {c: '{{name}} $&'}}, columns};
  const template = '{{name}} of {{ home town }}{{Size}}?';
  const parts = templateParts(template, subject);
  expect(parts.map(part => part.text).join('')).toBe(fillTemplate(template, subject));
  expect(parts.filter(part => part.token)).toMatchObject([
    {token: 'name', text: 'Fund', unbound: false},
    {token: 'home town', text: '{{name}} $&', unbound: false},
    {token: 'Size', unbound: true},
  ]);
});
