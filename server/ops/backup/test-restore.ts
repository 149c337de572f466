import postgres from 'postgres';
import {restoreBackup} from './restore-backup.ts';

/**
 * Restores a backup into a database of its own on the same server, checks every table's count of rows, and drops it.
 * The caller makes sure that only one test runs at a time.
 */
export async function testRestore(databaseUrl: string, file: string, rows: ReadonlyMap<string, number>): Promise<void> {
  const sql = postgres(databaseUrl, {max: 1, onnotice: () => {}});
  // One name, so that what a crash left behind is dropped by the next test.
  const name = `${String(sql.options.database).slice(0, 40)}_winnow_restore_test`;
  const url = new URL(databaseUrl);
  url.pathname = `/${encodeURIComponent(name)}`;
  const copy = postgres(url.href, {max: 1});
  const drop = (): Promise<unknown> => sql`drop database if exists ${sql(name)} with (force)`;
  try {
    await drop();
    await sql`create database ${sql(name)} template template0`;
    await restoreBackup(url.href, file, {isTrial: true});
    for (const [table, expected] of rows) {
      const [{count}] = await copy<[{count: number}]>`select count(*)::float8 as count from ${copy(table)}`;
      if (count !== expected) throw new Error(`${table} came back with ${count} rows, not ${expected}.`);
    }
  } finally {
    await copy.end({timeout: 1});
    await drop().finally(() => sql.end({timeout: 1}));
  }
}
