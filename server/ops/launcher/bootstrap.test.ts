import {mkdirSync, rmSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {fingerprint} from './build.js';
import {dependenciesAreCurrent} from './dependencies.js';
import {nodeFits} from './node-runtime.js';
import {tempFolder} from './testing/temp-folder.ts';
import {installOnce, isInstalled} from './toolchain.js';

test('only Node 22.19+ and 24 fit', () => {
  const versions = ['20.20.2', '22.18.0', '22.19.0', '23.11.0', '24.0.0', '25.1.0'];
  expect(versions.filter(nodeFits)).toEqual(['22.19.0', '24.0.0']);
});

test("dependencies are current when npm's record matches the lockfile", () => {
  const root = tempFolder();
  const write = (file, packages) => writeFileSync(join(root, file), JSON.stringify({packages}));
  write('package-lock.json', {'': {}, a: {version: '2.0.0'}, 'other-platform': {version: '1.0.0', optional: true}});
  expect(dependenciesAreCurrent(root)).toBe(false);

  mkdirSync(join(root, 'node_modules'));
  const verdicts = [{}, {a: {version: '1.0.0'}}, {a: {version: '2.0.0'}}].map(installed => {
    write('node_modules/.package-lock.json', installed);
    return dependenciesAreCurrent(root);
  });
  expect(verdicts).toEqual([false, false, true]);
});

test('editing or removing a source calls for a build, and adding a test does not', () => {
  const root = tempFolder();
  writeFileSync(join(root, 'a.ts'), 'one');
  const first = fingerprint([root]);
  writeFileSync(join(root, 'a.test.ts'), '');
  expect(fingerprint([root])).toBe(first);

  writeFileSync(join(root, 'a.ts'), 'longer');
  const edited = fingerprint([root]);
  rmSync(join(root, 'a.ts'));
  expect(new Set([first, edited, fingerprint([root])]).size).toBe(3);
});

test('an installation that failed is made again, and only once when several ask', async () => {
  const folder = join(tempFolder(), 'tool');
  let attempts = 0;
  const install = async () => {
    mkdirSync(folder);
    if (++attempts === 1) throw new Error('cut short');
  };
  await expect(installOnce(folder, install)).rejects.toThrow('cut short');
  expect(isInstalled(folder)).toBe(false);

  await Promise.all([installOnce(folder, install), installOnce(folder, install)]);
  expect([attempts, isInstalled(folder)]).toEqual([2, true]);
});
