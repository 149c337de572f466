import {defineConfig} from '@playwright/test';
import browserTests from './playwright.config.ts';

// These tests kill processes, so they never borrow a Winnow that is already running.
delete process.env.WINNOW_E2E_DATA_DIR;

export default defineConfig({
  ...browserTests,
  testDir: 'e2e/faults',
  globalSetup: undefined,
  workers: 1,
  timeout: 300_000,
  expect: {timeout: 60_000},
  use: {...browserTests.use, actionTimeout: 60_000},
  projects: [
    {name: 'faults', testMatch: '*.faults.ts', testIgnore: 'install.faults.ts'},
    {name: 'install', testMatch: 'install.faults.ts', timeout: 900_000},
  ],
});
