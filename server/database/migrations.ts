import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {runMigrations} from 'graphile-worker';
import postgres from 'postgres';
import {packageRoot} from '../launcher/paths.js';

const FOLDER = join(packageRoot, 'migrations');
const MIGRATION_LOCK = 7_746_669;

export const knownMigrations = (): string[] =>
  readdirSync(FOLDER)
    .filter(name => name.endsWith('.sql'))
    .sort();

/** Applies what is new, each file in its own transaction, and returns the names. Safe to run from several machines. */
export async function migrate(databaseUrl: string): Promise<string[]> {
  const sql = postgres(databaseUrl, {max: 1, onnotice: () => {}});
  try {
    await sql`select pg_advisory_lock(${MIGRATION_LOCK})`;
    await sql`create table if not exists migrations (name text primary key, applied_at timestamptz default now())`;
    const applied = (await sql<{name: string}[]>`select name from migrations`).map(row => row.name);
    const known = knownMigrations();
    const unknown = applied.find(name => !known.includes(name));
    if (unknown) {
      throw new Error(`This database was used by a newer Winnow (it has migration ${unknown}). Upgrade to open it.`);
    }
    await runMigrations({connectionString: databaseUrl});
    const pending = known.filter(name => !applied.includes(name));
    for (const name of pending) {
      await sql.begin(async tx => {
        await tx.unsafe(readFileSync(join(FOLDER, name), 'utf8'));
        await tx`insert into migrations (name) values (${name})`;
      });
    }
    return pending;
  } finally {
    await sql.end();
  }
}
