import {cpSync, existsSync, mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join, resolve} from 'node:path';
import {packageRoot} from '../../server/core/paths.js';
import {type Running, readRunning} from '../../server/ops/launcher/data-folder.ts';
import {freePort} from '../../server/ops/launcher/ports.ts';
import {launch} from '../../server/ops/launcher/testing/launch.ts';

/** The one private address that connectors may reach, and so where a test's own services listen. */
const MOCK_HOST = '127.0.0.2';

function exposeToTests({url, env}: Running) {
  Object.assign(process.env, env, {WINNOW_URL: url, WINNOW_ALLOW_HOSTS: MOCK_HOST});
}

/** Playwright's global set-up: one Winnow for all the tests, which take a workspace each. */
export default async function startStack() {
  const reused = process.env.WINNOW_E2E_DATA_DIR;
  if (reused) {
    const running = readRunning(resolve(reused));
    if (!running) throw new Error(`WINNOW_E2E_DATA_DIR names ${reused}, but no Winnow is running there.`);
    return exposeToTests(running);
  }

  const dataDir = mkdtempSync(join(tmpdir(), 'winnow-e2e-'));
  const winnow = launch({WINNOW_DATA_DIR: dataDir, PORT: String(await freePort()), WINNOW_ALLOW_HOSTS: MOCK_HOST});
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
