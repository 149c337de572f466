import {z} from 'zod';

export type Environment = Readonly<Record<string, string | undefined>>;

export const EnvironmentSchema = z.object({
  DATABASE_URL: z.string().min(1),
  PORT: z.coerce.number().int().min(0).max(65_535).default(4780),
  HOST: z.string().default('127.0.0.1'),
  WINNOW_PUBLIC_URL: z.url({protocol: /^https?$/}).optional(),
  WINNOW_DATA_DIR: z.string().default('.winnow'),
  WINNOW_BACKUP_DIR: z.string().optional(),
  WINNOW_BACKUP_DAYS: z.coerce.number().int().min(0).max(1000).default(7),
  WINNOW_ZERO_URL: z.url(),
  WINNOW_ZERO_KEY: z.string().min(16),
  WINNOW_AUTH_SECRET: z.string().min(32),
  WINNOW_ENCRYPTION_KEY: z.string().regex(/^[\da-f]{64}$/i, 'must be 64 hexadecimal digits'),
  WINNOW_SETUP_TOKEN: z.string().min(16),
  WINNOW_ALLOW_HOSTS: z.string().default(''),
  WINNOW_CONTACT: z.string().default(''),
  WINNOW_CONCURRENCY: z.coerce.number().int().min(1).max(1000).default(32),
  WINNOW_MODEL_CONCURRENCY: z.coerce.number().int().min(1).max(1000).optional(),
  WINNOW_THINKING_TOKENS: z.coerce.number().int().min(0).max(100_000).default(5000),
  WINNOW_WORKER_PORT: z.coerce.number().int().min(1).max(65_535).optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
});

export type Settings = z.infer<typeof EnvironmentSchema> & {
  publicUrl: string;
  /** The whole environment, for proxies and connectors' keys. */
  env: Environment;
};

export function readSettings(env: Environment): Settings {
  const parsed = EnvironmentSchema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (!parsed.success) throw new Error(`These settings are missing or wrong:\n${z.prettifyError(parsed.error)}`);
  const publicUrl = new URL(parsed.data.WINNOW_PUBLIC_URL ?? `http://localhost:${parsed.data.PORT}`).origin;
  return {...parsed.data, publicUrl, env};
}
