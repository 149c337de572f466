import type postgres from 'postgres';

/** The pool, or one transaction. */
export type Sql = postgres.ISql;

/** A value for a jsonb parameter: write `${jsonb(sql, value)}`. */
export const jsonb = (sql: Sql, value: unknown): postgres.Fragment =>
  sql`${JSON.stringify(value ?? null)}::text::jsonb`;

/** A time in milliseconds, as Zero has it, for a timestamptz parameter. */
export const timestamp = (sql: Sql, ms: number | null | undefined): postgres.Fragment =>
  sql`to_timestamp(${ms ?? null}::float8 / 1000)`;

export const postgresCode = (error: unknown): string | undefined =>
  error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;

/** Postgres is down, starting or stopping, or the connection to it broke. */
export const isLostConnection = (error: unknown): boolean =>
  /^(?:ECONN|EPIPE|CONNECTION_|57P0|08)/.test(postgresCode(error) ?? '') ||
  // node-postgres gives these no code.
  (error instanceof Error && /^Connection terminated|connection error and is not queryable/.test(error.message));

export const isDeadlock = (error: unknown): boolean => postgresCode(error) === '40P01';
