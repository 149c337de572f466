import {execFileSync} from 'node:child_process';
import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {packageRoot} from '../../core/paths.js';

const FEATURE = /^(?:server|zero-schema|web)\/(sources|[^/]+\/[^/]+)\//;

/** @param {string[]} args @returns {string[]} */
const git = (...args) => execFileSync('git', args, {cwd: packageRoot, encoding: 'utf8'}).split('\n').filter(Boolean);

/**
 * The files that differ from `base`: by default where this branch left main or, if none differ, the last commit.
 * @param {string | undefined} base
 * @returns {string[]}
 */
export function changedFiles(base) {
  /** @param {string} commit */
  const since = commit => [...git('diff', '--name-only', commit), ...git('ls-files', '--others', '--exclude-standard')];
  if (base) return since(base);
  const changed = since(git('merge-base', 'HEAD', 'main')[0] ?? 'HEAD');
  return changed.length > 0 ? changed : since('HEAD~');
}

/**
 * Vitest's filters for the tests that these files touch. A test with a database imports every feature, so imports
 * cannot choose: a feature's folder does, which has one name in every layer.
 * @param {string[]} files
 * @returns {string[]}
 */
export function touchedTests(files) {
  const filters = files.flatMap(file => {
    if (file.startsWith('migrations/')) return ['server/ops/backup/'];
    if (!/\.(?:[jt]sx?|grit)$/.test(file) || /^(?:e2e|bench)\//.test(file)) return [];
    if (/\.test\.tsx?$/.test(file)) return [file];
    const feature = FEATURE.exec(file)?.[1];
    const folders = feature
      ? ['server', 'zero-schema', 'web'].map(layer => `${layer}/${feature}/`)
      : [/^(?:connectors\/providers\/[^/]+|[^/]+\/[^/]+|lint)\//.exec(file)?.[0] ?? 'server/core-loop.pg.test.ts'];
    const isSurface = /verbs\.ts$|^server\/ops\/cli\//.test(file);
    return isSurface ? [...folders, 'server/ops/compatibility/', 'server/automation/api/'] : folders;
  });
  return [...new Set(filters)].filter(path => existsSync(join(packageRoot, path)));
}
