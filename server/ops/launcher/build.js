import {createHash} from 'node:crypto';
import {existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {distDir, packageRoot, toolchainDir} from '../../core/paths.js';
import {doOnce} from './lock.js';
import {environmentFor, runStep} from './programs.js';
import {say} from './say.js';

/** @typedef {'server' | 'web'} Target */

const NOT_BUILT = /\.test\.[jt]sx?$|^(testing|fixtures)$/;
const KEEP_REPLACED_CHUNKS_MS = 24 * 60 * 60 * 1000;

const targets = {
  server: {
    sources: ['server', 'connectors', 'zero-schema', 'rolldown.config.js', 'package.json', 'package-lock.json'],
    command: ['node_modules/rolldown/bin/cli.mjs', '--config', 'rolldown.config.js', '--log-level', 'warn', '--dir'],
    publish: publishServer,
  },
  web: {
    sources: ['web', 'zero-schema', 'vite.config.ts', 'package-lock.json'],
    command: ['node_modules/vite/bin/vite.js', 'build', '--logLevel', 'warn', '--outDir'],
    publish: publishWeb,
  },
};

/**
 * Changes whenever a source under these paths is edited, added or removed.
 * @param {string[]} paths
 * @returns {string}
 */
export function fingerprint(paths) {
  const hash = createHash('sha1');
  /** @param {string} path */
  const visit = path => {
    const stat = statSync(path, {throwIfNoEntry: false});
    if (!stat?.isDirectory()) hash.update(`${path} ${stat?.size} ${stat?.mtimeMs}\n`);
    else for (const name of readdirSync(path).sort()) if (!NOT_BUILT.test(name)) visit(join(path, name));
  };
  for (const path of paths) visit(path);
  return hash.digest('hex');
}

/**
 * Programs that are running go on loading the previous build's chunks, so those stay for a while.
 * @param {string} draft
 */
function publishServer(draft) {
  const chunks = join(distDir, 'chunks');
  mkdirSync(chunks, {recursive: true});
  mkdirSync(join(draft, 'chunks'), {recursive: true});
  for (const name of readdirSync(join(draft, 'chunks'))) renameSync(join(draft, 'chunks', name), join(chunks, name));
  for (const name of readdirSync(draft)) if (name !== 'chunks') renameSync(join(draft, name), join(distDir, name));
  for (const name of readdirSync(chunks)) {
    if (Date.now() - statSync(join(chunks, name)).mtimeMs > KEEP_REPLACED_CHUNKS_MS) rmSync(join(chunks, name));
  }
}

/** @param {string} draft */
function publishWeb(draft) {
  rmSync(join(distDir, 'web'), {recursive: true, force: true});
  renameSync(draft, join(distDir, 'web'));
}

/** Builds a target whose sources have changed. @param {Target} name @param {string} node @returns {Promise<void>} */
export function ensureBuilt(name, node) {
  const {sources, command, publish} = targets[name];
  const stamp = join(distDir, `.${name}-sources`);
  const current = () => fingerprint(sources.map(source => join(packageRoot, source)));
  return doOnce(
    join(toolchainDir, `build-${name}.lock`),
    () => existsSync(stamp) && readFileSync(stamp, 'utf8') === current(),
    async () => {
      say(`Building the ${name === 'web' ? 'web app' : 'server'}…`);
      const builtFrom = current();
      const draft = join(distDir, `.${name}-draft`);
      rmSync(draft, {recursive: true, force: true});
      await runStep(node, [...command, draft], {
        cwd: packageRoot,
        env: {...environmentFor(node), NODE_ENV: 'production'},
        stdio: ['ignore', 'ignore', 2],
      });
      publish(draft);
      rmSync(draft, {recursive: true, force: true});
      writeFileSync(stamp, builtFrom);
    },
  );
}
