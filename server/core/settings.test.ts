import {isAbsolute} from 'node:path';
import {expect, test} from 'vitest';
import {testEnv} from '../testing/settings.ts';
import {readSettings} from './settings.ts';

const read = env => readSettings(testEnv({DATABASE_URL: 'postgres://localhost/winnow', ...env}));

test.each([
  [{WINNOW_CONCURRENCY: 'many'}, 'WINNOW_CONCURRENCY must be a whole number from 1 to 1000.'],
  [{WINNOW_CONCURRENCY: '0'}, 'WINNOW_CONCURRENCY must be a whole number from 1 to 1000.'],
  [{WINNOW_BACKUP_DAYS: '1.5'}, 'WINNOW_BACKUP_DAYS must be a whole number from 0 to 1000.'],
  [{LOG_LEVEL: 'loud'}, 'LOG_LEVEL must be debug, info, warn, error or silent.'],
  [{WINNOW_PUBLIC_URL: 'ftp://a.example'}, 'WINNOW_PUBLIC_URL must be an http or https address.'],
  [{WINNOW_ENCRYPTION_KEY: 'abc'}, 'WINNOW_ENCRYPTION_KEY must be 64 hexadecimal digits.'],
  [
    {DATABASE_URL: '', WINNOW_AUTH_SECRET: 'short'},
    'DATABASE_URL is not set. It must be the address of a Postgres database.\n' +
      'WINNOW_AUTH_SECRET must be at least 32 characters long.',
  ],
])('%o is refused in plain words', (env, message) => expect(() => read(env)).toThrow(new Error(message)));

test('data is never kept in the working folder', () => {
  const folder = read({}).WINNOW_DATA_DIR;
  expect([isAbsolute(folder), folder.startsWith(process.cwd())]).toEqual([true, false]);
});
