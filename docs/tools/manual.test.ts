import {existsSync, globSync, readdirSync} from 'node:fs';
import {dirname, join} from 'node:path';
import type {Command} from 'commander';
import {expect, test} from 'vitest';
import {packageRoot} from '../../server/core/paths.js';
import {winnowCommand} from '../../server/ops/cli/program.ts';
import {VERBS} from '../../zero-schema/verbs.ts';
import {allIn, PAGES, read} from './pages.ts';
import {PICTURES} from './pictures.ts';

const exists = (path: string) => existsSync(join(packageRoot, path));
const prose = (page: string) => read(page).replace(/^ *```.*?^ *```/gms, '');
const linksOf = (page: string) => allIn(prose(page), /\]\((?!https?:)([^)]+)\)/g);
const targetOf = (page: string, link: string) =>
  link.startsWith('#') ? page : join(dirname(page), link.split('#')[0]);
const anchorsOf = (page: string) =>
  allIn(prose(page), /^#+ (.+)/gm).map(title =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** Each thing that `find` gives for a page and that fails `holds`, with its page. */
const failing = (find: (page: string) => string[], holds: (thing: string, page: string) => unknown, pages = PAGES) =>
  pages.flatMap(page => find(page).flatMap(thing => (holds(thing, page) ? [] : `${page}: ${thing}`)));

test('every link leads to a file, and to a heading that it has', () => {
  const leadsSomewhere = (link: string, page: string) => {
    const [, anchor] = link.split('#');
    return exists(targetOf(page, link)) && (!anchor || anchorsOf(targetOf(page, link)).includes(anchor));
  };
  expect(failing(linksOf, leadsSomewhere, [...PAGES, 'CHANGELOG.md'])).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksOf('README.md').map(link => targetOf('README.md', link));
  expect(PAGES.filter(page => page !== 'README.md' && !linked.includes(page))).toEqual([]);
});

test('every task has a picture, and a spec takes every picture', () => {
  expect(PAGES.filter(page => page.startsWith('docs/tasks/') && !read(page).includes('](../pictures/'))).toEqual([]);
  const files = Object.keys(PICTURES).map(name => `${name}.png`);
  expect(readdirSync(join(packageRoot, 'docs/pictures')).sort()).toEqual(files.sort());
  const isTaken = ([spec, shot]: string[]) => read(`e2e/${spec}.spec.ts`).includes(`'${shot.replace(/-light$/, '')}'`);
  expect(Object.values(PICTURES).filter(picture => !isTaken(picture))).toEqual([]);
});

test('every command and flag that is named exists', () => {
  function isKnown(line: string) {
    const words = line.split(/\s+/);
    let command: Command | undefined = winnowCommand();
    while (command?.commands.length && words.length > 0) {
      const name = words.shift();
      command = command.commands.find(each => each.name() === name);
    }
    const flags = words.filter(word => word.startsWith('--'));
    return command && flags.every(flag => command.options.some(({long}) => long === flag));
  }
  const named = (page: string) => allIn(read(page), /(?:`|^(?:\w+=\S+ )*(?:node bin\/)?)winnow(?:\.js)? ([^`#\n]+)/gm);
  expect(PAGES.flatMap(named).length).toBeGreaterThan(30);
  expect(failing(named, isKnown)).toEqual([]);
});

test('every npm script, source file and verb that is named exists', () => {
  const named = (pattern: RegExp) => (page: string) => allIn(read(page), pattern);
  const {scripts} = JSON.parse(read('package.json'));
  expect(failing(named(/npm run (?:-s )?([\w:]+)/g), name => name in scripts)).toEqual([]);

  const paths = named(/`((?:server|web|zero-schema|connectors|e2e|bench|lint|skills|docs)\/[a-z\d./-]*)`/g);
  expect(failing(paths, exists)).toEqual([]);

  const verbs = VERBS.map(({name}) => name);
  const nouns = new Set(verbs.map(name => name.split('.')[0]));
  const isVerbOrOther = (name: string) =>
    verbs.includes(name) || !nouns.has(name.split('.')[0]) || /\.(ts|formats)$/.test(name);
  expect(failing(named(/`([a-z]+\.[a-z_]+)[` ]/g), isVerbOrOther)).toEqual([]);
});

test('every button and menu entry that is named in bold is in the app', () => {
  const plain = (text: string) => text.toLowerCase().replaceAll('’', "'").replace(/\s+/g, ' ');
  const files = globSync('{web,zero-schema,server}/**/*.{ts,tsx}', {cwd: packageRoot});
  const source = plain(
    files
      .filter(file => !/\.test\.|\/testing\//.test(file))
      .map(read)
      .join('\n'),
  );
  // Bold words that open a list item or a paragraph are a lead-in, and a label with a count or a name is put together later.
  const labels = (page: string) =>
    allIn(prose(page).replace(/^(?:[-\d.]+ )?\*\*.+?\*\*/gm, ''), /\*\*(.+?)\*\*/g)
      .flatMap(label => label.split(' → '))
      .filter(label => !/\d|\bN\b| … |^(Match in|Find) [A-Z]/.test(label));
  const pages = PAGES.filter(page => /^README|^docs\/(start|tasks|running)\//.test(page));
  expect(failing(labels, label => source.includes(plain(label.replace(/…$/, ''))), pages)).toEqual([]);
});
