import {availableParallelism} from 'node:os';
import {defineConfig, type TestProjectInlineConfiguration} from 'vitest/config';

const project = (name: string, test: TestProjectInlineConfiguration['test']) => ({
  test: {
    name,
    // Generous, because a test that is slow on a busy machine is not a wrong one.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    ...test,
    exclude: ['**/node_modules/**', 'dist/**', '.*/**', ...(test?.exclude ?? [])],
  },
});
const globalSetup = 'server/testing/postgres-setup.ts';

export default defineConfig({
  test: {
    // Vitest would leave a core idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    onConsoleLog: text => !/^(serveStatic: root path|Zero starting up with no server)/.test(text),
    projects: [
      project('unit', {include: ['**/*.test.ts'], exclude: ['**/*.{pg,slow}.test.ts']}),
      project('component', {
        include: ['web/**/*.test.tsx'],
        environment: 'happy-dom',
        setupFiles: 'web/testing/setup.ts',
      }),
      project('postgres', {include: ['**/*.pg.test.ts'], globalSetup}),
      project('slow', {include: ['**/*.slow.test.ts'], globalSetup}),
    ],
  },
});
