import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {runMigrations} from 'graphile-worker';
import postgres from 'postgres';
import {packageRoot} from '../paths.js';
import {keyItems} from './item-keys.ts';
import type {Sql} from './sql.ts';

const FOLDER = join(packageRoot, 'migrations');
const MIGRATION_LOCK = 7_746_669;

export const knownMigrations = (): string[] =>
  readdirSync(FOLDER)
    .filter(name => name.endsWith('.sql'))
    .sort();

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  if ((await sql`select from pg_tables where schemaname = 'public' and tablename = 'migrations'`).length === 0)
    return [];
  return (await sql<{name: string}[]>`select name from migrations order by applied_at, name`).map(row => row.name);
}

/** `what` names the thing that has these migrations, such as "database". */
export function refuseNewer(applied: readonly string[], what: string): void {
  const unknown = applied.find(name => !knownMigrations().includes(name));
  if (unknown)
    throw new Error(`This ${what} was made by a newer Winnow (it has migration ${unknown}). Upgrade to open it.`);
}

export async function applyMigration(tx: Sql, name: string): Promise<void> {
  await tx`create table if not exists migrations (name text primary key, applied_at timestamptz default now())`;
  if (name.endsWith('-findings.sql')) await keyItems(tx);
  await tx.unsafe(readFileSync(join(FOLDER, name), 'utf8'));
  await tx`insert into migrations (name) values (${name})`;
}

/**
 * Applies what is new, each file in its own transaction, and returns the names. Safe to run from several machines.
 * `beforeUpgrade` runs first if there is data that a migration is about to change.
 */
export async function migrate(
  databaseUrl: string,
  beforeUpgrade?: (first: string) => Promise<void>,
): Promise<string[]> {
  const sql = postgres(databaseUrl, {max: 1, onnotice: () => {}});
  try {
    await sql`select pg_advisory_lock(${MIGRATION_LOCK})`;
    const applied = await appliedMigrations(sql);
    refuseNewer(applied, 'database');
    const pending = knownMigrations().filter(name => !applied.includes(name));
    if (applied.length > 0 && pending[0]) await beforeUpgrade?.(pending[0]);
    await runMigrations({connectionString: databaseUrl});
    for (const name of pending) await sql.begin(tx => applyMigration(tx, name));
    return pending;
  } finally {
    await sql.end();
  }
}
