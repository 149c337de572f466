import {expect, test} from 'vitest';
import {touchedTests} from './touched-tests.js';

test.each([
  [
    'web/sheets/filters/search-box.tsx',
    ['server/sheets/filters/', 'zero-schema/sheets/filters/', 'web/sheets/filters/'],
  ],
  ['server/sources/corpus.ts', ['server/sources/', 'zero-schema/sources/', 'web/sources/']],
  ['connectors/providers/feed/feed.ts', ['connectors/providers/feed/']],
  ['connectors/http/client.ts', ['connectors/http/']],
  ['server/features.ts', ['server/core-loop.pg.test.ts']],
  ['migrations/0001-core.sql', ['server/ops/backup/']],
  ['zero-schema/core/fold.test.ts', ['zero-schema/core/fold.test.ts']],
  ['README.md', []],
  ['server/deleted/feature/file.ts', []],
])('a change to %s chooses %j', (file, filters) => {
  expect(touchedTests([file])).toEqual(filters);
});

test('a change to verbs also chooses the tests of what was released', () => {
  expect(touchedTests(['zero-schema/sheets/views/verbs.ts'])).toContain('server/ops/compatibility/');
});
