import {defineConfig} from '@playwright/test';
import browserTests from './playwright.config.ts';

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
