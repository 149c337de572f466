import {randomBytes} from 'node:crypto';
import {existsSync, readFileSync, renameSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {z} from 'zod';
import {lockHolder} from './lock.js';

const secretsSchema = z.object({
  postgresPassword: z.string(),
  zeroAdminPassword: z.string(),
  zeroKey: z.string(),
  authSecret: z.string(),
  encryptionKey: z.string(),
  setupToken: z.string(),
});
export type Secrets = z.infer<typeof secretsSchema>;

/** What a running Winnow tells other programs about itself. */
export type Running = {
  pid: number;
  url: string;
  port: number;
  databaseUrl: string;
  zeroUrl: string;
  children: Record<string, number>;
  env: ServerEnv;
};

export const lockFile = (dataDir: string): string => join(dataDir, 'lock');
export const runningFile = (dataDir: string): string => join(dataDir, 'running.json');

/** Readers see the old file or the new one, never half of it. */
export function writePrivateJson(file: string, value: unknown): void {
  writeFileSync(`${file}.new`, `${JSON.stringify(value, null, 2)}\n`, {mode: 0o600, flush: true});
  renameSync(`${file}.new`, file);
}

export function loadSecrets(dataDir: string): Secrets {
  const file = join(dataDir, 'secrets.json');
  if (!existsSync(file)) {
    if (existsSync(join(dataDir, 'postgres'))) {
      throw new Error(`${file} is missing, and it holds the database's password. Restore it from a backup.`);
    }
    const names = Object.keys(secretsSchema.shape);
    writePrivateJson(file, Object.fromEntries(names.map(name => [name, randomBytes(32).toString('hex')])));
  }
  const text = readFileSync(file, 'utf8');
  try {
    return secretsSchema.parse(JSON.parse(text));
  } catch {
    throw new Error(`${file} is damaged. Restore it from a backup: new secrets could not open the stored data.`);
  }
}

/** The Winnow that is up on this folder. A file left by one that was killed does not count. */
export function readRunning(dataDir: string): Running | undefined {
  try {
    const running: Running = JSON.parse(readFileSync(runningFile(dataDir), 'utf8'));
    return running.pid === lockHolder(lockFile(dataDir)) ? running : undefined;
  } catch {
    return undefined;
  }
}

/** The settings that the server, the worker and the migrations read. */
export type ServerEnv = {
  DATABASE_URL: string;
  PORT: string;
  HOST: string;
  WINNOW_PUBLIC_URL: string;
  WINNOW_DATA_DIR: string;
  WINNOW_ZERO_URL: string;
  WINNOW_ZERO_KEY: string;
  WINNOW_AUTH_SECRET: string;
  WINNOW_ENCRYPTION_KEY: string;
  WINNOW_SETUP_TOKEN: string;
};
