import postgres from 'postgres';
import {expect, onTestFinished, test} from 'vitest';
import {createMigratedDatabase} from '../../testing/app.ts';
import {releaseLostJobs} from './release-jobs.ts';
import {defineTask, enqueue} from './task.ts';

test('a pool frees its own lost job and that job’s queue, and no other', async () => {
  const url = await createMigratedDatabase();
  const sql = postgres(url);
  onTestFinished(() => sql.end());

  async function lockedJob(queue: string, poolId: string, secondsAgo: number) {
    await enqueue(sql, defineTask({name: 'idle', async run() {}}), {}, {queue, key: queue});
    const lock = () => sql`locked_by = ${poolId}, locked_at = now() - make_interval(secs => ${secondsAgo})`;
    await sql`update graphile_worker._private_job_queues set ${lock()} where queue_name = ${queue}`;
    const [job] = await sql`update graphile_worker._private_jobs set ${lock()} where key = ${queue} returning id::text`;
    return job.id;
  }
  await lockedJob('lost', 'ours', 60);
  await lockedJob('just taken', 'ours', 0);
  await lockedJob('of another pool', 'theirs', 60);
  await releaseLostJobs(sql, 'ours', [await lockedJob('running', 'ours', 60)]);

  const free = await sql`
    select key as name from graphile_worker.jobs where locked_by is null
    union all select queue_name from graphile_worker._private_job_queues where locked_by is null`;
  expect(free.map(({name}) => name)).toEqual(['lost', 'lost']);
});
