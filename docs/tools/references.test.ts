import {globSync} from 'node:fs';
import {expect, test} from 'vitest';
import {packageRoot} from '../../server/core/paths.js';
import {CONNECTOR_IDS} from '../../zero-schema/catalogue.ts';
import {commandReference} from './command-line.ts';
import {keyReference} from './keys.ts';
import {read} from './pages.ts';
import {readKeys} from './read-keys.ts';
import {settingReference} from './settings.ts';

// `npm run docs` writes these pages again.
test.each([
  ['keys', keyReference],
  ['command-line', commandReference],
  ['settings', settingReference],
])('the reference of %s is what the code generates', (name, generate) =>
  expect(generate()).toMatchFileSnapshot(`../reference/${name}.md`),
);

test('keys are read from commands and from calls to local helpers, and computed ones are counted', () => {
  const source = `
    const onRow = (label: string, key: string) => ({label, keys: [key]});
    useCommands([{label: 'Undo', keys: ['mod+z']}, onRow('Fire', 'f'), {label: 'No key'}, onRow(name, 'n')]);`;
  expect(readKeys(source, 'ts')).toEqual({
    lines: [
      {label: 'Undo', keys: ['mod+z']},
      {label: 'Fire', keys: ['f']},
    ],
    computed: 1,
  });
});

test('every WINNOW_ variable that the product reads is in the reference, and no other', () => {
  const namesIn = (text: string) => [...new Set(text.match(/\bWINNOW_[A-Z_]+/g))].sort();
  const files = globSync(['{server,connectors,bin}/**/*.{ts,js}', 'docker-compose.yml'], {cwd: packageRoot});
  const source = files.filter(file => !/\.test\.|\/testing\//.test(file)).map(read);
  expect(namesIn(settingReference())).toEqual(namesIn(source.join('\n')));
});

test('every connector has a row in the reference', () => {
  const page = read('docs/reference/connectors.md');
  expect(CONNECTOR_IDS.filter(id => !page.includes(`| \`${id}\``))).toEqual([]);
});
