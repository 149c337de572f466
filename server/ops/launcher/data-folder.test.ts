import {mkdirSync, readFileSync, statSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {expect, test} from 'vitest';
import {loadSecrets, lockFile, readRunning, runningFile, writePrivateJson} from './data-folder.ts';
import {lockHolder, tryLock} from './lock.js';
import {tempFolder} from './testing/temp-folder.ts';

test('a lock has one holder at a time', () => {
  const file = lockFile(tempFolder());
  const release = tryLock(file);
  expect(tryLock(file)).toBeUndefined();
  expect(lockHolder(file)).toBe(process.pid);
  release();
  expect(tryLock(file)).toBeTypeOf('function');
});

test.each([
  ['whose process id now belongs to another program', JSON.stringify({pid: process.ppid, started: 'long ago'})],
  ['left empty by a power cut', ''],
])('a lock %s is taken over', (_, content) => {
  const file = lockFile(tempFolder());
  writeFileSync(file, content);
  tryLock(file);
  expect(lockHolder(file)).toBe(process.pid);
});

test('running.json counts only while its writer holds the lock', () => {
  const dataDir = tempFolder();
  writePrivateJson(runningFile(dataDir), {pid: process.pid});
  expect(readRunning(dataDir)).toBeUndefined();
  tryLock(lockFile(dataDir));
  expect(readRunning(dataDir)).toEqual({pid: process.pid});
});

test('secrets are made once, for their owner alone', () => {
  const dataDir = tempFolder();
  const secrets = loadSecrets(dataDir);
  expect(secrets.encryptionKey).toMatch(/^[0-9a-f]{64}$/);
  expect(new Set(Object.values(secrets)).size).toBe(6);
  expect(loadSecrets(dataDir)).toEqual(secrets);
  expect(statSync(join(dataDir, 'secrets.json')).mode & 0o777).toBe(0o600);
});

test('lost or damaged secrets are reported, never replaced', () => {
  const dataDir = tempFolder();
  const file = join(dataDir, 'secrets.json');
  mkdirSync(join(dataDir, 'postgres'));
  expect(() => loadSecrets(dataDir)).toThrow('secrets.json is missing');
  writeFileSync(file, '{"postgres');
  expect(() => loadSecrets(dataDir)).toThrow('secrets.json is damaged');
  expect(readFileSync(file, 'utf8')).toBe('{"postgres');
});
