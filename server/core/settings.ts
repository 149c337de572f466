import {join} from 'node:path';
import {z} from 'zod';
import {userDataDir} from './paths.js';

export type Environment = Readonly<Record<string, string | undefined>>;

// Each setting's error says what it must be. None repeats the value, which may be a secret.
const whole = (least: number, most: number) =>
  z.coerce.number(`a whole number from ${least} to ${most}`).int().min(least).max(most);
const secret = (least: number) => z.string(`at least ${least} characters long`).min(least);
const address = z.url({protocol: /^https?$/, error: 'an http or https address'});

export const EnvironmentSchema = z.object({
  DATABASE_URL: z.string('the address of a Postgres database'),
  PORT: whole(0, 65_535).default(4780),
  HOST: z.string().default('127.0.0.1'),
  WINNOW_PUBLIC_URL: address.optional(),
  // The launcher always sets it. A process that is run by itself must not write into a launcher's folder.
  WINNOW_DATA_DIR: z.string().default(() => join(userDataDir(), 'winnow-processes')),
  WINNOW_BACKUP_DIR: z.string().optional(),
  WINNOW_BACKUP_DAYS: whole(0, 1000).default(7),
  WINNOW_ZERO_URL: address,
  WINNOW_ZERO_KEY: secret(16),
  WINNOW_AUTH_SECRET: secret(32),
  WINNOW_ENCRYPTION_KEY: z.string('64 hexadecimal digits').regex(/^[\da-f]{64}$/i),
  WINNOW_SETUP_TOKEN: secret(16),
  WINNOW_ALLOW_HOSTS: z.string().default(''),
  WINNOW_CONTACT: z.string().default(''),
  WINNOW_CONCURRENCY: whole(1, 1000).default(32),
  WINNOW_MODEL_CONCURRENCY: whole(1, 1000).optional(),
  WINNOW_THINKING_TOKENS: whole(0, 100_000).default(5000),
  WINNOW_WORKER_PORT: whole(1, 65_535).optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent'], 'debug, info, warn, error or silent').default('info'),
});

export type Settings = z.infer<typeof EnvironmentSchema> & {
  publicUrl: string;
  /** The whole environment, for proxies and connectors' keys. */
  env: Environment;
};

function parse<Schema extends z.ZodType>(schema: Schema, env: Environment): z.output<Schema> {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({path: [name], message}) =>
    env[String(name)] ? `${String(name)} must be ${message}.` : `${String(name)} is not set. It must be ${message}.`,
  );
  throw new Error([...new Set(problems)].join('\n'));
}

const BeforeLaunch = EnvironmentSchema.partial({
  DATABASE_URL: true,
  WINNOW_ZERO_URL: true,
  WINNOW_ZERO_KEY: true,
  WINNOW_AUTH_SECRET: true,
  WINNOW_ENCRYPTION_KEY: true,
  WINNOW_SETUP_TOKEN: true,
});

/** For the launcher, which supplies the addresses and secrets that are missing. */
export const checkSettings = (env: Environment): z.output<typeof BeforeLaunch> => parse(BeforeLaunch, env);

export function readSettings(env: Environment): Settings {
  const settings = parse(EnvironmentSchema, env);
  const publicUrl = new URL(settings.WINNOW_PUBLIC_URL ?? `http://localhost:${settings.PORT}`).origin;
  return {...settings, publicUrl, env};
}
