import {jsonb, type Sql, timestamp} from '../database/sql.ts';
import type {Services} from '../services.ts';

export type Attempt = {
  services: Services;
  /** Aborts when the worker is stopping. */
  signal: AbortSignal;
  /** True when a failure now will not be tried again. */
  isLast: boolean;
};

/** Durable background work. A task can run more than once, after a crash, so it must be safe to repeat. */
export type Task<Payload = never> = {
  name: string;
  attempts?: number;
  /** Its last attempt is repeated until it gets through, so that an outage cannot leave its work half done. */
  insists?: true;
  /** Bulk work and workflow passes have workers of their own, so they never take up those that a click needs. */
  lane?: 'bulk' | 'sites' | 'workflow';
  /** A cron expression, for a task that runs by itself with no payload. */
  schedule?: string;
  run(payload: Payload, attempt: Attempt): Promise<void>;
};

declare module '../feature.ts' {
  interface Feature {
    tasks?: readonly Task[];
  }
}

/** The "sites" lane has this many workers for each request that it may have out, since most are letting a site rest. */
export const FIRES_PER_REQUEST = 15;

export const attemptsOf = ({attempts = 5}: Task): number => attempts;

const INSISTENT_ATTEMPTS = 25;

export const defineTask = <Payload>(task: Task<Payload>): Task<Payload> => task;

/** Lower goes first, so a click overtakes bulk work. */
export const PRIORITY = {click: 0, normal: 10, bulk: 20} as const;

export type JobOptions = {
  runAt?: number;
  priority?: number;
  /** A waiting job with the same key is replaced. */
  key?: string;
  /** Jobs in one queue run one at a time. */
  queue?: string;
};

/** Given a verb's `sql`, the job exists exactly when the verb's other writes do. */
export async function enqueue<Payload>(
  sql: Sql,
  task: Task<Payload>,
  payload: Payload,
  {runAt, priority = PRIORITY.normal, key, queue}: JobOptions = {},
): Promise<void> {
  await sql`
    select from graphile_worker.add_job(
      ${task.name}, (${jsonb(sql, payload ?? {})})::json, queue_name => ${queue ?? null},
      run_at => ${timestamp(sql, runAt)}, max_attempts => ${task.insists ? INSISTENT_ATTEMPTS : attemptsOf(task)},
      job_key => ${key ?? null}, priority => ${priority})`;
}

/** Many jobs of one task, in one statement and with one notice to the workers. */
export async function enqueueAll<Payload>(
  sql: Sql,
  task: Task<Payload>,
  payloads: readonly Payload[],
  {runAt, priority = PRIORITY.normal}: Pick<JobOptions, 'runAt' | 'priority'> = {},
): Promise<void> {
  await sql`
    select from graphile_worker.add_jobs(array(
      select (${task.name}::text, payload::json, null, ${timestamp(sql, runAt)},
        ${task.insists ? INSISTENT_ATTEMPTS : attemptsOf(task)}::int, null, ${priority}::int, null)::graphile_worker.job_spec
      from jsonb_array_elements(${jsonb(sql, payloads)}) payload))`;
}
