import {existsSync} from 'node:fs';
import {join} from 'node:path';
import {packageRoot} from '../../core/paths.js';
import {findOnPath, isRoot, runStep} from './programs.js';
import {messageOf, say} from './say.js';

/** @returns {string | undefined} The machine's Chromium. Without one, Playwright uses its own download. */
export function findChromium() {
  return process.env.WINNOW_CHROMIUM || findOnPath(['chromium', 'chromium-browser', 'google-chrome']);
}

/** @param {string} node @returns {Promise<void>} */
export async function ensureChromium(node) {
  if (findChromium()) return;
  if (isRoot && existsSync('/etc/debian_version')) {
    say("Installing Debian's Chromium…");
    const env = {...process.env, DEBIAN_FRONTEND: 'noninteractive'};
    try {
      await runStep('apt-get', ['update', '-qq'], {env});
      await runStep('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], {env});
      return;
    } catch (error) {
      say(messageOf(error));
    }
  }
  const playwright = join(packageRoot, 'node_modules/@playwright/test/cli.js');
  await runStep(node, [playwright, 'install', '--only-shell', 'chromium']).catch(() => {
    throw new Error(
      'The browser tests need Chromium, and Playwright could not download it. Install it ' +
        '(on Debian: sudo apt-get install chromium), or set WINNOW_CHROMIUM to its path.',
    );
  });
}
