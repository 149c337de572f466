import pg from 'pg';
import type postgres from 'postgres';

const IMPORT_LOCK = 1;
/** More than an import writes at once. */
export const IMPORT_ROWS = 3000;

/** Keeps writes to these records, and the last rows of an import, waiting inside Postgres until `release`. */
export async function holdUp(sql: postgres.Sql, recordIds: string[]) {
  await sql.unsafe(`
    create or replace function wait_for_test() returns trigger language plpgsql as
      'begin perform pg_advisory_xact_lock(${IMPORT_LOCK}); return new; end';
    create or replace trigger wait_for_test before insert on records for each row
      when (new.position = ${IMPORT_ROWS}) execute function wait_for_test()`);

  const holder = new pg.Client({connectionString: process.env.DATABASE_URL});
  // Killing Postgres ends this connection too.
  holder.on('error', () => {});
  await holder.connect();
  await holder.query('begin');
  await holder.query('select pg_advisory_xact_lock($1)', [IMPORT_LOCK]);
  await holder.query('select from records where id = any($1) for no key update', [recordIds]);
  const [{pid}] = (await holder.query('select pg_backend_pid() as pid')).rows;
  return {
    waiting: async () =>
      (await sql`select from pg_stat_activity where ${pid}::int = any(pg_blocking_pids(pid))`).length,
    release: () => holder.end(),
  };
}
