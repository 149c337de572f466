import * as fc from 'fast-check';
import {expect, test} from 'vitest';
import {EXTRACT_KINDS, VERDICTS} from '../../../zero-schema/sources/model.ts';
import {parseExtracts, withExtract} from '../extracts.ts';
import {TYPED_FIELDS} from './as-source.ts';
import {readFiles} from './read-files.ts';
import {HEADINGS} from './snapshot.ts';
import {writeFiles} from './write-files.ts';
import {unzipFiles, zipFiles} from './zip.ts';

// biome-ignore format: a table
const PIECES = [
  '---', '\n---\n', ':::', '\n:::\n', '  ::::', ':::quote{id="x"}', '"', "'", ': ', '#', '\n', '\n\n', '\r', '\r\n', '\t', ' ',
  '\\', '```', '~~~', '[^abc123]', '[', ']', '{', '}', '|', '>', '<!--', '&#13;', '&amp;', '*a', '!!x', '- ', 'null', '1e3', '../',
  'CON', 'a', 'A', 'é', '東京', '🌊', '\u2028', '\u0085', '\ufeff', '\x1b', '10:30', '# Extracts', '\n## Quotes\n',
  ...Object.values(HEADINGS).map(heading => `\n\n${heading}\n\n`),
];
const text = fc.array(fc.constantFrom(...PIECES), {maxLength: 6}).map(pieces => pieces.join(''));
const maybe = value => fc.option(value, {nil: null});
const list = (value, maxLength = 2) => fc.array(value, {maxLength});
const record = shape => fc.record(shape, {noNullPrototype: true});
const at = fc.integer({min: 0, max: 2}).map(day => Date.UTC(2026, 0, 5 + day));
const url = fc.constantFrom('https://a.example/x', 'https://b.example/?q=(1)', 'https://c.example/a b');
const signed = {url, note: text, by: maybe(fc.constant('someone')), at};

const extract = record({
  id: fc.uuid(),
  kind: fc.constantFrom(...EXTRACT_KINDS),
  text: text.map(each => each.trim() || 'x'),
  attributes: record({metric: text.map(each => each.replace(/\p{Cc}/gu, ''))}),
});
const reference = title => ({
  citeId: 'abc123',
  title,
  url: 'https://a.example/x',
  publisher: title,
  published: '',
  day: '2026-01-05',
});
const bodyOf = (extracts, title) => extracts.reduce((body, each) => withExtract(body, each, reference(title)), '');

const source = record({
  lineage: fc.uuid(),
  fields: record({...Object.fromEntries(TYPED_FIELDS.map(field => [field, text])), url}),
  typed: fc.subarray(TYPED_FIELDS),
  others: list(fc.tuple(text, text)),
  origin: text,
  ways: list(record({searchId: maybe(fc.constantFrom('s0', 's1')), tool: text, query: text, detail: text})),
  flag: maybe(text),
  ruling: maybe(
    record({
      url,
      verdict: fc.constantFrom(...VERDICTS),
      reason: text,
      cause: fc.constant(null),
      confidence: fc.nat(100),
      description: text,
      excerpt: text,
      isPdf: fc.boolean(),
      at,
    }),
  ),
  override: maybe(record({...signed, verdict: fc.constantFrom(...VERDICTS)})),
  decision: maybe(record({...signed, status: fc.constantFrom('promoted', 'archived', 'rejected')})),
  fetched: maybe(
    record({url, reader: fc.constant('jina'), at, words: fc.nat(), isPdf: fc.boolean(), problem: maybe(text)}),
  ),
  ranks: list(fc.tuple(text, fc.double({min: 1e-6, max: 1e3, noNaN: true}))),
  body: fc.tuple(list(extract), text).map(([extracts, title]) => bodyOf(extracts, title)),
  text,
  pdf: maybe(fc.uint8Array({minLength: 1, maxLength: 8})),
});

const search = record({
  kind: fc.constantFrom('search', 'import'),
  from: maybe(fc.uuid()),
  query: text,
  provider: text,
  engines: list(text),
  instance: maybe(url),
  outcome: maybe(text),
  candidates: list(record({url, title: text, snippet: text, engines: list(text), flag: maybe(text)})),
  picks: list(url),
  warnings: list(text),
  exhibit: maybe(text),
  notes: text,
  status: fc.constantFrom('open', 'exhausted'),
});

const snapshot = record({
  name: text,
  isSample: fc.boolean(),
  createdAt: at,
  curators: list(text),
  sections: list(text),
  reader: fc.constantFrom('built-in', 'jina'),
  howBuilt: text,
  gaps: text,
  searches: list(search, 3).map(all => all.map((each, index) => ({...each, id: `s${index}`, createdAt: 1e12 + index}))),
  sources: list(source, 4).map(all => all.map((each, index) => ({...each, position: index + 1}))),
});

const EDITION = {audience: 'internal', now: Date.UTC(2026, 0, 9)} as const;

test('any pool survives export and import, under names that are safe everywhere', async () => {
  await fc.assert(
    fc.property(snapshot, pool => {
      const files = writeFiles(pool, EDITION);
      expect(readFiles(unzipFiles(zipFiles(files)))).toEqual(pool);
      for (const name of [...files.keys()].flatMap(path => path.split('/'))) {
        expect(name).toMatch(/^(?!(?:con|prn|aux|nul)\.)(?:Sources|[a-z\d_-]{1,70})(?:\.md|\.pdf)?$/);
      }
    }),
    {seed: 20260105, numRuns: 120},
  );
}, 60_000);

test('any text survives as an extract', async () => {
  await fc.assert(
    fc.property(list(extract, 5), text, (extracts, title) => {
      const byId = all => all.toSorted((a, b) => a.id.localeCompare(b.id));
      expect(byId(parseExtracts(bodyOf(extracts, title)))).toEqual(byId(extracts));
    }),
    {seed: 20260105, numRuns: 200},
  );
});

test('an export still imports after Windows has saved it inside a folder, and says what is wrong with a broken one', async () => {
  const pool = (await fc.sample(snapshot, {seed: 4, numRuns: 20})).find(each => each.sources.length > 1);
  const files = writeFiles(pool, EDITION);
  const resaved = [...files].map(([path, bytes]) => [
    `My pool/${path}`,
    path.endsWith('.md') ? Buffer.from(`\ufeff${Buffer.from(bytes).toString().replaceAll('\n', '\r\n')}`) : bytes,
  ]);
  expect(readFiles(new Map(resaved))).toEqual(pool);

  const path = [...files.keys()].find(each => /relevant_results.*\.md$/.test(each));
  expect(() => readFiles(new Map(files).set(path, Buffer.from('No front matter')))).toThrow(`${path} cannot be read`);
  expect(() => readFiles(new Map())).toThrow('no Sources.md');
  expect(() => unzipFiles(Buffer.from('plain text'))).toThrow('not a zip');
});
