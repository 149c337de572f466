import {EventEmitter} from 'node:events';
import {Logger, run, type TaskList, type WorkerEvents} from 'graphile-worker';
import type {Services} from '../services.ts';
import {beat, DEAD_AFTER_SECONDS, releaseLostJobs} from './release-jobs.ts';
import {attemptsOf, FIRES_PER_REQUEST, type Task} from './task.ts';

const BEAT_MS = 3000;

type Stop = () => Promise<void>;
/** `isAlive` says whether it has reached the database lately. */
type Worker = {stop: Stop; isAlive(): boolean};
/** How many workers a lane has, and the ids of its jobs. */
type Pool = {workers: number; running: Set<string>; justEnded: string[]};

async function startLane(services: Services, tasks: readonly Task[], pools: Map<string, Pool>): Promise<Stop> {
  const {log, settings} = services;
  const readsSites = tasks[0]?.lane === 'sites';
  const workers = settings.WINNOW_CONCURRENCY * (readsSites ? FIRES_PER_REQUEST : 1);
  const taskList: TaskList = {};
  for (const task of tasks) {
    taskList[task.name] = (payload, {job, abortSignal}) =>
      task.run(payload as never, {services, signal: abortSignal, isLast: job.attempts >= attemptsOf(task)});
  }

  const events: WorkerEvents = new EventEmitter();
  const pool: Pool = {workers, running: new Set(), justEnded: []};
  events.once('pool:create', ({workerPool}) => pools.set(workerPool.id, pool));
  events.on('job:start', ({job}) => pool.running.add(job.id));
  events.on('job:complete', ({job}) => pool.running.delete(job.id) && pool.justEnded.push(job.id));
  events.on('job:error', ({job, error}) =>
    log.error({err: error, task: job.task_identifier, jobId: job.id, attempt: job.attempts}, 'a job failed'),
  );

  const runner = await run({
    pgPool: services.pool,
    taskList,
    events,
    crontab: tasks.flatMap(task => (task.schedule ? [`${task.schedule} ${task.name}`] : [])).join('\n') || '#',
    concurrency: workers,
    noHandleSignals: true,
    logger: new Logger(
      () => (level, message, meta) => log[level === 'error' && !meta?.failure ? 'error' : 'debug'](message),
    ),
    preset: {
      worker: {
        localQueue: {size: readsSites ? Math.ceil(workers / 24) : 4},
        pollInterval: 500,
        gracefulShutdownAbortTimeout: 2000,
      },
    },
  });

  // graphile-worker gives up quietly, as when Postgres is down on the minute. Ending the process gets it restarted.
  let isStopping = false;
  const ended = (cause?: unknown): void => {
    if (!isStopping) throw new Error('The job runner has stopped by itself.', {cause});
  };
  void runner.promise.then(ended, ended);
  return () => {
    isStopping = true;
    return runner.stop();
  };
}

export async function startWorker(services: Services): Promise<Worker> {
  const {features, log, sql} = services;
  const tasks = features.flatMap(feature => feature.tasks ?? []);
  const pools = new Map<string, Pool>();
  let beatAt = 0;

  // One beat for all lanes: after a long pause in this process, the first to beat would take the others for dead.
  async function checkIn(): Promise<void> {
    await beat(sql, ...pools.keys());
    beatAt = Date.now();
    for (const [poolId, {workers, running, justEnded}] of pools) {
      const known = [...running, ...justEnded.splice(0)];
      // While every worker is busy, more jobs wait their turn in the pool's own queue.
      if (running.size < workers) await releaseLostJobs(sql, poolId, known);
    }
  }
  const pulse = (): Promise<void> => checkIn().catch(err => log.warn({err}, 'no heartbeat'));

  const stops: Stop[] = [];
  for (const lane of Map.groupBy(tasks, task => task.lane).values()) stops.push(await startLane(services, lane, pools));
  await pulse();
  const timer = setInterval(pulse, BEAT_MS);
  return {
    isAlive: () => Date.now() - beatAt < DEAD_AFTER_SECONDS * 1000,
    stop: async () => void (await Promise.all(stops.map(stop => stop())).finally(() => clearInterval(timer))),
  };
}
