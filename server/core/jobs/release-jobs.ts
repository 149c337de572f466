import type {Sql} from '../database/sql.ts';

export const DEAD_AFTER_SECONDS = 20;

/** graphile-worker would leave a dead pool's jobs locked for four hours. A heartbeat frees them in seconds. */
export async function beat(sql: Sql, ...poolIds: string[]): Promise<void> {
  await sql`
    insert into worker_pools (id) select unnest(${poolIds}::text[]) on conflict (id) do update set seen_at = now()`;
  // After Postgres itself restarts, every pool looks dead until it has had time to beat again.
  await sql`
    with dead as (
      delete from worker_pools
      where greatest(seen_at, pg_postmaster_start_time()) < now() - make_interval(secs => ${DEAD_AFTER_SECONDS})
      returning id
    )
    select graphile_worker.force_unlock_workers(array_agg(id)) from dead having count(*) > 0`;
}

/**
 * Frees the jobs that a living pool has locked and knows nothing of, because the connection broke before Postgres's
 * answer arrived. graphile-worker has no public way to unlock one job.
 */
export async function releaseLostJobs(sql: Sql, poolId: string, knownJobIds: string[]): Promise<void> {
  await sql`
    with lost as (
      update graphile_worker._private_jobs set locked_at = null, locked_by = null
      where locked_by = ${poolId} and id <> all(${knownJobIds}::text[]::bigint[])
        and locked_at < now() - make_interval(secs => ${DEAD_AFTER_SECONDS})
      returning job_queue_id
    )
    update graphile_worker._private_job_queues set locked_at = null, locked_by = null
    where locked_by = ${poolId} and id in (select job_queue_id from lost)`;
}
