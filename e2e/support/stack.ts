import {cpSync, existsSync, mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {packageRoot} from '../../server/core/paths.js';
import type {Running} from '../../server/ops/launcher/data-folder.ts';
import {freePort} from '../../server/ops/launcher/ports.ts';
import {launch} from '../../server/ops/launcher/testing/launch.ts';
import {warmStack} from './warm-stack.ts';

/** The one private address that connectors may reach, and so where a test's own services listen. */
const MOCK_HOST = '127.0.0.2';

function exposeToTests({url, env}: Running) {
  Object.assign(process.env, env, {WINNOW_URL: url, WINNOW_ALLOW_HOSTS: MOCK_HOST});
}

export const launchForTests = async (dataDir: string) =>
  launch({WINNOW_DATA_DIR: dataDir, PORT: String(await freePort()), WINNOW_ALLOW_HOSTS: MOCK_HOST});

/** Playwright's global set-up: one Winnow for all the tests, which take a workspace each. */
export default async function startStack() {
  const warm = !process.env.CI && (await warmStack());
  if (warm) return exposeToTests(warm);

  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-e2e-'));
  const winnow = await launchForTests(dataDir);
  const tearDown = async () => {
    await winnow.stop();
    const logs = join(dataDir, 'logs');
    if (existsSync(logs)) cpSync(logs, join(packageRoot, 'test-results', 'logs'), {recursive: true});
    rmSync(dataDir, {recursive: true, force: true});
  };
  try {
    exposeToTests(await winnow.ready());
  } catch (error) {
    await tearDown();
    throw error;
  }
  return tearDown;
}
