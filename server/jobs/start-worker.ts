import {EventEmitter} from 'node:events';
import {Logger, run, type TaskList, type WorkerEvents} from 'graphile-worker';
import type {Services} from '../services.ts';
import {attemptsOf, type Task} from './task.ts';

const BEAT_MS = 5000;
const DEAD_AFTER_SECONDS = 25;

/** graphile-worker would leave a dead pool's jobs locked for four hours. A heartbeat frees them in seconds. */
async function beat({sql}: Services, poolId: string): Promise<void> {
  await sql`insert into worker_pools (id) values (${poolId}) on conflict (id) do update set seen_at = now()`;
  // After Postgres itself restarts, every pool looks dead until it has had time to beat again.
  await sql`
    with dead as (
      delete from worker_pools
      where greatest(seen_at, pg_postmaster_start_time()) < now() - make_interval(secs => ${DEAD_AFTER_SECONDS})
      returning id
    )
    select graphile_worker.force_unlock_workers(array_agg(id)) from dead having count(*) > 0`;
}

type Worker = {stop(): Promise<void>};

async function startLane(services: Services, tasks: readonly Task[]): Promise<Worker> {
  const {log, settings} = services;
  const taskList: TaskList = {};
  for (const task of tasks) {
    taskList[task.name] = (payload, {job, abortSignal}) =>
      task.run(payload as never, {services, signal: abortSignal, isLast: job.attempts >= attemptsOf(task)});
  }

  let timer: NodeJS.Timeout | undefined;
  const events: WorkerEvents = new EventEmitter();
  events.once('pool:create', ({workerPool}) => {
    const pulse = (): Promise<void> => beat(services, workerPool.id).catch(error => log.warn({error}, 'no heartbeat'));
    timer = setInterval(pulse, BEAT_MS);
    void pulse();
  });

  const runner = await run({
    pgPool: services.pool,
    taskList,
    events,
    crontab: tasks.flatMap(task => (task.schedule ? [`${task.schedule} ${task.name}`] : [])).join('\n') || '#',
    concurrency: settings.WINNOW_CONCURRENCY,
    noHandleSignals: true,
    logger: new Logger(() => (level, message) => (level === 'error' ? log.error(message) : log.debug(message))),
    preset: {worker: {localQueue: {size: 4}, pollInterval: 500, gracefulShutdownAbortTimeout: 2000}},
  });
  return {stop: () => runner.stop().finally(() => clearInterval(timer))};
}

export async function startWorker(services: Services): Promise<Worker> {
  const tasks = services.features.flatMap(feature => feature.tasks ?? []);
  const lanes: Worker[] = [];
  for (const lane of Map.groupBy(tasks, task => task.lane).values()) lanes.push(await startLane(services, lane));
  return {stop: async () => void (await Promise.all(lanes.map(lane => lane.stop())))};
}
