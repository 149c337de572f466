import {rmSync} from 'node:fs';
import {distDir, packageRoot} from '../../core/paths.js';
import {prepare} from './bootstrap.js';
import {ensureChromium} from './chromium.js';
import {environmentFor, runAttached} from './programs.js';
import {changedFiles, touchedTests} from './touched-tests.js';

/** Runs a script under the fitting Node, and ends this program if it fails. @param {string[]} args */
async function run(...args) {
  const node = await prepare([]);
  const {code, signal} = await runAttached(node, args, {cwd: packageRoot, env: environmentFor(node)});
  if (code !== 0 || signal) process.exit(code || 1);
}

/** @param {string[]} files */
const unitTests = files => run('node_modules/vitest/vitest.mjs', 'run', ...files);

/** @param {string[]} names */
async function browserTests(names) {
  await ensureChromium(await prepare(['server', 'web']));
  await run('node_modules/@playwright/test/cli.js', 'test', ...names);
}

/** These start stacks of their own. @param {'faults' | 'install'} project @param {string[]} args */
async function faultTests(project, args) {
  await ensureChromium(await prepare(['server', 'web']));
  await run(
    'node_modules/@playwright/test/cli.js',
    'test',
    '--config=playwright.faults.config.ts',
    `--project=${project}`,
    ...args,
  );
}

/** Zero's types allow one schema in a program, and the benchmark's floor has its own. @param {string[]} args */
async function checkTypes(args) {
  await run('node_modules/typescript/bin/tsc', ...args);
  await run('node_modules/typescript/bin/tsc', '--project', 'bench/speed/floor/bare');
}

/** @param {string[]} args */
async function lint(args) {
  await run('node_modules/@biomejs/biome/bin/biome', 'check', '--error-on-warnings', ...args);
  await run('node_modules/knip/bin/knip.js', '--no-progress');
}

/** @param {string[]} args A commit to compare with, if any. */
async function checkChange([base]) {
  await Promise.all([lint([]), checkTypes([])]);
  const filters = touchedTests(changedFiles(base));
  if (filters.length > 0) await unitTests(['--project=!slow', '--passWithNoTests', ...filters]);
}

/** @param {string[]} args */
async function benchmarks(args) {
  await ensureChromium(await prepare(['server', 'web']));
  // The crowd's clients run Zero as a built page does.
  process.env.NODE_ENV = 'production';
  await run('bench/speed/main.ts', ...args);
}

/** npm's `prepare` hook: a package made by `npm pack` or from a git URL ships built. */
async function buildForPacking() {
  const isOwnInstall = process.env.npm_config_local_prefix === packageRoot;
  if (isOwnInstall && !['pack', 'publish'].includes(process.env.npm_command ?? '')) return;
  rmSync(distDir, {recursive: true, force: true});
  await prepare(['server', 'web']);
}

/** The package's scripts. @type {Record<string, (args: string[]) => Promise<unknown>>} */
export const tasks = {
  build: () => prepare(['server', 'web']),
  prepare: buildForPacking,
  check: checkChange,
  lint,
  typecheck: checkTypes,
  test: () => unitTests([]).then(() => browserTests([])),
  'test:unit': unitTests,
  'test:e2e': browserTests,
  'test:faults': args => faultTests('faults', args),
  'test:install': args => faultTests('install', args),
  warm: () => prepare(['server', 'web']).then(() => run('e2e/support/keep-warm.ts')),
  bench: benchmarks,
  node: args => run(...args),
};
