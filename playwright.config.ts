import {availableParallelism} from 'node:os';
import {defineConfig} from '@playwright/test';
import {findChromium} from './server/ops/launcher/chromium.js';

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  globalSetup: './e2e/support/stack.ts',
  workers: Math.min(4, Math.max(1, Math.floor(availableParallelism() / 2))),
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  timeout: 180_000,
  expect: {timeout: Number(process.env.WINNOW_E2E_WAIT_MS ?? 30_000)},
  reporter: 'list',
  use: {
    // Workers read this file again after the global set-up has set the variable.
    baseURL: process.env.WINNOW_URL,
    viewport: {width: 1440, height: 860},
    actionTimeout: Number(process.env.WINNOW_E2E_WAIT_MS ?? 30_000),
    navigationTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
      ],
    },
  },
});
