import {defineConfig} from 'vitest/config';

const exclude = ['**/node_modules/**', 'dist/**', '.*/**'];
// Generous, because a test that is slow on a busy machine is not a wrong one.
const timeouts = {testTimeout: 60_000, hookTimeout: 120_000};

export default defineConfig({
  test: {
    projects: [
      {test: {name: 'unit', include: ['**/*.test.{ts,tsx}'], exclude: [...exclude, '**/*.pg.test.ts'], ...timeouts}},
      {
        test: {
          name: 'postgres',
          include: ['**/*.pg.test.ts'],
          exclude,
          globalSetup: 'server/testing/postgres-setup.ts',
          ...timeouts,
        },
      },
    ],
  },
});
