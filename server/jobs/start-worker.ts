import {EventEmitter} from 'node:events';
import {Logger, run, type TaskList, type WorkerEvents} from 'graphile-worker';
import type {Services} from '../services.ts';
import {beat, releaseLostJobs} from './release-jobs.ts';
import {attemptsOf, type Task} from './task.ts';

const BEAT_MS = 5000;

type Worker = {stop(): Promise<void>};

async function startLane(services: Services, tasks: readonly Task[]): Promise<Worker> {
  const {log, settings, sql} = services;
  const taskList: TaskList = {};
  for (const task of tasks) {
    taskList[task.name] = (payload, {job, abortSignal}) =>
      task.run(payload as never, {services, signal: abortSignal, isLast: job.attempts >= attemptsOf(task)});
  }

  let timer: NodeJS.Timeout | undefined;
  const events: WorkerEvents = new EventEmitter();
  const running = new Set<string>();
  const justEnded: string[] = [];
  events.on('job:start', ({job}) => running.add(job.id));
  events.on('job:complete', ({job}) => running.delete(job.id) && justEnded.push(job.id));

  async function checkIn(poolId: string): Promise<void> {
    await beat(sql, poolId);
    const known = [...running, ...justEnded.splice(0)];
    // While every worker is busy, more jobs wait their turn in the pool's own queue.
    if (running.size < settings.WINNOW_CONCURRENCY) await releaseLostJobs(sql, poolId, known);
  }
  events.once('pool:create', ({workerPool}) => {
    const pulse = (): Promise<void> => checkIn(workerPool.id).catch(err => log.warn({err}, 'no heartbeat'));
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

  // graphile-worker gives up quietly, as when Postgres is down on the minute. Ending the process gets it restarted.
  let isStopping = false;
  void runner.promise.finally(() => {
    clearInterval(timer);
    if (!isStopping) throw new Error('The job runner has stopped by itself.');
  });
  return {
    stop() {
      isStopping = true;
      return runner.stop().finally(() => clearInterval(timer));
    },
  };
}

export async function startWorker(services: Services): Promise<Worker> {
  const tasks = services.features.flatMap(feature => feature.tasks ?? []);
  const lanes: Worker[] = [];
  for (const lane of Map.groupBy(tasks, task => task.lane).values()) lanes.push(await startLane(services, lane));
  return {stop: async () => void (await Promise.all(lanes.map(lane => lane.stop())))};
}
