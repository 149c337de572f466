import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {toJsonSchema} from '@valibot/to-json-schema';
import * as v from 'valibot';
import {describe, expect, test} from 'vitest';
import {packageRoot} from '../../core/paths.js';
import {breaks} from './testing/breaks.ts';
import {unexplained} from './testing/changelog.ts';
import {DELIBERATE_BREAKS} from './testing/deliberate-breaks.ts';
import {currentSurface, SURFACES} from './testing/surface.ts';

const current = currentSurface();

const surfaceOf = file => JSON.parse(readFileSync(join(SURFACES, file), 'utf8'));
const deliberate = DELIBERATE_BREAKS.flatMap(({found}) => found);

// When this fails, bring back what was released, or list the break in deliberate-breaks.ts. A snapshot is never edited.
test.each(readdirSync(SURFACES))('the verbs, tools, routes, commands and jobs of %s still work', file => {
  const released = surfaceOf(file);
  const kinds = new Set(Object.keys(released).map(name => name.split(' ')[0]));
  expect([...kinds]).toEqual(expect.arrayContaining(['verb', 'tool', 'route', 'command', 'job']));
  expect(breaks(released, current).filter(found => !deliberate.includes(found))).toEqual([]);
});

describe('a deliberate break', () => {
  test('is listed only while it is one', () => {
    const found = readdirSync(SURFACES).flatMap(file => breaks(surfaceOf(file), current));
    expect(deliberate.filter(each => !found.includes(each))).toEqual([]);
  });

  test('has its upgrade step in the changelog', () => {
    expect(unexplained(DELIBERATE_BREAKS, readFileSync(join(packageRoot, 'CHANGELOG.md'), 'utf8'))).toEqual([]);
  });

  test.each([
    ['`--old` is now `--new`', true],
    ['Call `b` instead', true],
    ['is gone', false],
    ['Sheets have colours', false],
    ['Never written', false],
    ['', false],
  ])('that quotes "%s" is explained: %s', (changelog, isExplained) => {
    const text = [
      ...['## Unreleased', '### Upgrading', '- `--old` is now\n  `--new`.', '- `z` is gone.'],
      ...['### Sheets', '- Sheets have colours.', '## 0.2.0', '### Upgrading', '- `a` is gone. Call `b` instead.'],
    ].join('\n');
    expect(unexplained([{found: [], changelog}], text)).toHaveLength(isExplained ? 0 : 1);
  });
});

describe('the comparison', () => {
  const ARGS = {
    name: v.pipe(v.string(), v.maxLength(80)),
    kind: v.optional(v.picklist(['a', 'b']), 'a'),
    count: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
    rules: v.array(v.variant('is', [v.object({is: v.literal('x')}), v.object({is: v.literal('y'), n: v.number()})])),
    before: v.nullable(v.string()),
  };
  const surface = (change = {}, facts = {}) => {
    const entries = Object.fromEntries(Object.entries({...ARGS, ...change}).filter(([, schema]) => schema));
    return {it: {role: 'editor', effect: 'edit', args: toJsonSchema(v.object(entries)), ...facts}};
  };

  test.each([
    ['it is gone', {}],
    ['it needs a higher role', surface({}, {role: 'owner'})],
    ['it has another effect', surface({}, {effect: 'run'})],
    ['it.name is gone', surface({name: null})],
    ['it.more is now required', surface({more: v.string()})],
    ['it.count is now required', surface({count: v.number()})],
    ['it.name has a narrower type', surface({name: v.number()})],
    ['it.before has a narrower type', surface({before: v.string()})],
    ['it.name has a tighter maxLength', surface({name: v.pipe(v.string(), v.maxLength(79))})],
    ['it.name has a tighter pattern', surface({name: v.pipe(v.string(), v.regex(/^a/))})],
    ['it.count has a tighter minimum', surface({count: v.optional(v.pipe(v.number(), v.minValue(1)))})],
    ['it.kind has a tighter choice of values', surface({kind: v.optional(v.picklist(['a']), 'a')})],
    ['it.kind has another default', surface({kind: v.optional(v.picklist(['a', 'b']), 'b')})],
    ['it.rules.items.n is gone', surface({rules: v.array(v.object({is: v.picklist(['x', 'y'])}))})],
  ])('finds that %s', (found, changed) => expect(breaks(surface(), changed)).toEqual([found]));

  test('lets additions and wider types through', () => {
    const wider = {
      name: v.nullable(v.string()),
      kind: v.optional(v.picklist(['a', 'b', 'c']), 'a'),
      count: v.optional(v.number()),
      rules: v.array(v.variant('is', [v.object({is: v.literal('z')}), ...ARGS.rules.item.options])),
      more: v.optional(v.string()),
    };
    expect(breaks(surface(), {...surface(wider, {role: 'viewer'}), other: {}})).toEqual([]);
  });
});
