import {randomBytes} from 'node:crypto';
import {readSettings} from '../core/settings.ts';
import {LOOPBACK_ONLY} from '../ops/launcher/testing/launch.ts';

export const secret = () => randomBytes(32).toString('hex');

/** The environment of a server or worker with fresh secrets, no zero-cache, and no way out of this machine. */
export const testEnv = (env: Record<string, string>) => ({
  PORT: '0',
  LOG_LEVEL: 'error',
  WINNOW_ZERO_URL: 'http://127.0.0.1:9',
  WINNOW_ZERO_KEY: secret(),
  WINNOW_AUTH_SECRET: secret(),
  WINNOW_ENCRYPTION_KEY: secret(),
  WINNOW_SETUP_TOKEN: secret(),
  WINNOW_ALLOW_HOSTS: '127.0.0.2',
  WINNOW_BACKUP_DAYS: '0',
  ...LOOPBACK_ONLY,
  ...env,
});

export const testSettings = (env: Record<string, string>) => readSettings(testEnv(env));
