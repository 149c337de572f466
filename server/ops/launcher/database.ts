import pg from 'pg';
import {OLDEST_POSTGRES} from './postgres-programs.ts';
import {messageOf} from './say.js';

/** One statement on a connection of its own, tried once. */
export async function query<Row extends pg.QueryResultRow>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client({connectionString: url, connectionTimeoutMillis: 10_000});
  // A lost connection also rejects the statement, which is where it is reported.
  client.on('error', () => {});
  try {
    await client.connect();
    return (await client.query<Row>(text)).rows;
  } finally {
    await client.end();
  }
}

export async function createDatabase(adminUrl: string, name: string): Promise<void> {
  const existing = await query(adminUrl, `select from pg_database where datname = ${pg.escapeLiteral(name)}`);
  if (existing.length === 0) await query(adminUrl, `create database ${pg.escapeIdentifier(name)}`);
}

type Facts = {version: number; walLevel: string};

export function databaseProblem({version, walLevel}: Facts): string | undefined {
  if (version < OLDEST_POSTGRES) return `is Postgres ${version}, and Winnow needs ${OLDEST_POSTGRES} or later.`;
  if (walLevel === 'logical') return undefined;
  return (
    `has wal_level=${walLevel}, and live sync needs "logical". ` +
    'Run "ALTER SYSTEM SET wal_level = logical;" there, then restart Postgres.'
  );
}

/** Refuses an operator's database that Winnow cannot work with. No message repeats its password. */
export async function checkDatabase(url: string): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Error('DATABASE_URL must look like postgres://user:password@host:5432/database.');
  }
  const facts = await query<Facts>(
    url,
    `select current_setting('server_version_num')::int / 10000 as version, current_setting('wal_level') as "walLevel"`,
  ).catch(error => {
    throw new Error(`Cannot open the database in DATABASE_URL: ${messageOf(error) || error.code}`);
  });
  const [problem] = facts.map(databaseProblem);
  if (problem) throw new Error(`The database in DATABASE_URL ${problem}`);
}
