import {appliedMigrations, knownMigrations} from '../../core/database/migrations.ts';
import type {Sql} from '../../core/database/sql.ts';
import {askChild} from '../launcher/node-children.ts';

export type Check = {name: string; problem: string | null};

/** Runs one check, which passes by returning nothing and fails by returning or throwing its problem. */
export async function check(name: string, look: () => unknown): Promise<Check> {
  try {
    const problem = await look();
    return {name, problem: typeof problem === 'string' ? problem : null};
  } catch (error) {
    return {name, problem: (error instanceof Error && error.message) || 'It does not answer.'};
  }
}

/** Whether all the parts that serve people are there. */
export const readinessChecks = (sql: Sql, zeroUrl: string): Promise<Check[]> =>
  Promise.all([
    check('database', async () => {
      const applied = await appliedMigrations(sql);
      return knownMigrations().some(name => !applied.includes(name)) && 'It has not been migrated.';
    }),
    check('sync', async () => (await askChild(`${zeroUrl}/keepalive`)) === undefined && 'zero-cache does not answer.'),
    check('worker', async () => {
      const alive = await sql`select from worker_pools where seen_at > now() - interval '20 seconds'`;
      return alive.length === 0 && 'No worker has been seen for 20 seconds, so nothing is fired or imported.';
    }),
  ]);
