import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Rows} from './tables.ts';

/** What the deleted rows leave behind elsewhere. */
export type Gone = {ids: Set<string>; snapshotIds: Set<string>; urls: Set<string>};

export const nothingGone = (): Gone => ({ids: new Set(), snapshotIds: new Set(), urls: new Set()});

/** Lifts the guard on rows that never change, for `act` alone. */
export async function whileErasing<Result>(sql: Sql, act: () => Promise<Result>): Promise<Result> {
  await sql`select set_config('winnow.erasing', 'on', true)`;
  const result = await act();
  await sql`select set_config('winnow.erasing', 'off', true)`;
  return result;
}

export async function purge(sql: Sql, all: readonly Rows[], gone: Gone): Promise<void> {
  const noted = {id: gone.ids, snapshot_id: gone.snapshotIds, url: gone.urls};
  for (const {table, where} of all) {
    const columns = Object.keys(noted).filter(name => table.columns[name] === 'text');
    const rows = await sql`
      delete from ${sql(table.name)} where ${where()} ${columns.length > 0 ? sql`returning ${sql(columns)}` : sql``}`;
    for (const [name, values] of Object.entries(noted)) for (const row of rows) if (row[name]) values.add(row[name]);
  }
}

type Job = {id: string; isRunning: boolean; isDead: boolean};

/**
 * Drops the waiting jobs about what has gone. Where the sheet stays, something may be counting on such a job to end,
 * so with `mustBeIdle` the erasure is refused instead.
 */
export async function dropJobs(sql: Sql, {ids}: Gone, mustBeIdle: boolean): Promise<void> {
  const jobs = await sql<Job[]>`
    select distinct id, locked_at is not null as "isRunning", attempts >= max_attempts as "isDead"
    from graphile_worker._private_jobs, jsonb_path_query(payload::jsonb, 'strict $.**') as part
    where part #>> '{}' in (select unnest(${[...ids]}::text[]))`;
  if (mustBeIdle && jobs.some(({isRunning, isDead}) => isRunning || !isDead))
    throw new Refusal(
      'locked',
      'Winnow is still working on this, so nothing was erased. Try again when that has ended.',
    );
  const waiting = jobs.flatMap(({id, isRunning}) => (isRunning ? [] : id));
  if (waiting.length > 0) await sql`select from graphile_worker.complete_jobs(${waiting}::bigint[])`;
}
