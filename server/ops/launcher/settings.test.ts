import {expect, test} from 'vitest';
import {databaseProblem} from './database.ts';
import {bypassingProxy, readAddress, withoutProxy} from './settings.ts';

test.each([
  [{}, '127.0.0.1', 'http://localhost:4780', 'http://127.0.0.1:4780'],
  [{HOST: '0.0.0.0', PORT: '81'}, '0.0.0.0', 'http://localhost:81', 'http://127.0.0.1:81'],
  [{HOST: '::1'}, '::1', 'http://[::1]:4780', 'http://[::1]:4780'],
  [{WINNOW_PUBLIC_URL: 'https://winnow.example/'}, '127.0.0.1', 'https://winnow.example', 'http://127.0.0.1:4780'],
])('the address for %o', (env, host, publicUrl, innerUrl) => {
  expect(readAddress(env)).toMatchObject({host, publicUrl, innerUrl});
});

test('a bad setting is named', () => {
  for (const PORT of ['web', '0', '70000', '80.5']) expect(() => readAddress({PORT})).toThrow('PORT must');
  expect(() => readAddress({WINNOW_PUBLIC_URL: 'winnow.example:80'})).toThrow('WINNOW_PUBLIC_URL must be');
});

test("inner traffic escapes the operator's proxy, and nothing else does", () => {
  const env = {https_proxy: 'http://proxy.example', HTTP_PROXY: 'http://proxy.example', NO_PROXY: 'intranet.example'};
  const exempt = 'intranet.example,127.0.0.1:2000';
  expect(bypassingProxy(env, 'http://127.0.0.1:2000')).toEqual({...env, NO_PROXY: exempt, no_proxy: exempt});
  expect(bypassingProxy({no_proxy: '*'}, 'http://127.0.0.1:2000').NO_PROXY).toBe('*');
  expect(withoutProxy(env)).toEqual({NO_PROXY: 'intranet.example'});
});

test('a database must be Postgres 15+ with a logical log', () => {
  expect(databaseProblem({version: 14, walLevel: 'logical'})).toContain('needs 15 or later');
  expect(databaseProblem({version: 16, walLevel: 'replica'})).toContain('ALTER SYSTEM SET wal_level = logical');
  expect(databaseProblem({version: 15, walLevel: 'logical'})).toBeUndefined();
});
