import {chownSync, existsSync, mkdtempSync} from 'node:fs';
import {rm} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {delimiter, join} from 'node:path';
import type {Browser} from 'playwright-core';

const NOBODY = 65_534;
const MEMORY_BYTES = 2 ** 30;
const START_MS = 30_000;

/** The browser has no network of its own: a request that Winnow does not answer for it meets a proxy that cannot be found. */
const FLAGS = [
  '--headless',
  '--remote-debugging-pipe',
  '--no-startup-window',
  '--no-first-run',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--disable-extensions',
  '--disable-breakpad',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--proxy-server=http://nowhere.invalid:1',
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy',
  '--js-flags=--max-old-space-size=256',
];

type Environment = Partial<Record<string, string>>;

const onPath = (names: string[]): string | undefined =>
  names.flatMap(name => (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name))).find(existsSync);

export function chromiumIn({WINNOW_CHROMIUM: chosen}: Environment): string | undefined {
  return chosen === 'off' ? undefined : chosen || onPath(['chromium', 'chromium-browser', 'google-chrome']);
}

/** Runs `use` with a Chromium of its own: sandboxed, unprivileged, with a fresh profile and an empty environment. */
export async function withChromium<Result>(
  executable: string,
  use: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const home = mkdtempSync(join(tmpdir(), 'winnow-draw-'));
  const isRoot = process.getuid?.() === 0;
  const limiter = onPath(['prlimit']);
  const [executablePath, ...args] = [
    ...(limiter ? [limiter, `--data=${MEMORY_BYTES}`] : []),
    ...(isRoot ? [onPath(['setpriv']) ?? 'setpriv', `--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups'] : []),
    executable,
    `--user-data-dir=${home}`,
    ...FLAGS,
  ];
  try {
    if (isRoot) chownSync(home, NOBODY, NOBODY);
    const {chromium} = await import('playwright-core');
    const browser = await chromium.launch({
      executablePath,
      args,
      // Playwright's own arguments turn the sandbox off.
      ignoreDefaultArgs: true,
      env: {HOME: home, TMPDIR: home, PATH: '/usr/bin:/bin'},
      timeout: START_MS,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return await use(browser).finally(() => browser.close());
  } finally {
    await rm(home, {recursive: true, force: true, maxRetries: 3});
  }
}
