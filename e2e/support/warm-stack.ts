import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {distDir, packageRoot, toolchainDir} from '../../server/core/paths.js';
import {fingerprint} from '../../server/ops/launcher/build.js';
import {type Running, readRunning} from '../../server/ops/launcher/data-folder.ts';
import {askChild} from '../../server/ops/launcher/node-children.ts';

export const WARM_DIR = join(toolchainDir, 'warm-stack');

const SERVED = join(WARM_DIR, 'served-build');
const RELOAD_MS = 120_000;

const latestBuild = () =>
  fingerprint([join(distDir, '.server-sources'), join(distDir, '.web-sources'), join(packageRoot, 'migrations')]);

export const noteServedBuild = () => writeFileSync(SERVED, latestBuild());

async function hasReloaded(before: Running) {
  const {children = {}} = readRunning(WARM_DIR) ?? {};
  const areNew = ['server', 'worker'].every(name => children[name] && children[name] !== before.children[name]);
  return areNew && (await askChild(`http://127.0.0.1:${before.port}/api/ready`)) !== undefined;
}

/** The Winnow that `npm run warm` keeps, if there is one, brought up to the latest build. */
export async function warmStack(): Promise<Running | undefined> {
  const running = readRunning(WARM_DIR);
  if (!running || readFileSync(SERVED, 'utf8') === latestBuild()) return running;
  process.kill(running.pid, 'SIGHUP');
  for (const since = Date.now(); !(await hasReloaded(running)); await sleep(100)) {
    if (Date.now() - since > RELOAD_MS) throw new Error(`The warm stack did not reload. See ${WARM_DIR}/logs.`);
  }
  noteServedBuild();
  return running;
}
