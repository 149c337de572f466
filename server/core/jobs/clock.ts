import {Cron} from 'croner';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../database/sql.ts';
import type {Services} from '../services.ts';
import {defineTask} from './task.ts';

declare module '../feature.ts' {
  interface Feature {
    /** Starts whatever people have scheduled that is due by `now`. It is asked every minute. */
    startDue?(services: Services, now: number): Promise<unknown>;
  }
}

export function nextByCron(pattern: string, timezone: string, after: number): number {
  let next: Date | null;
  try {
    next = new Cron(pattern, {timezone}).nextRun(new Date(after));
  } catch {
    throw new Refusal('invalid', `“${pattern}” is not a cron expression. “0 6 * * 1” means Mondays at 06:00.`);
  }
  if (!next) throw new Refusal('invalid', `The schedule “${pattern}” never comes round.`);
  return +next;
}

/** When a new schedule first comes round. It refuses one that comes round twice in a day. */
export function firstByCron(pattern: string, timezone: string, now: number): number {
  const first = nextByCron(pattern, timezone, now);
  const day = new Intl.DateTimeFormat('en', {timeZone: timezone});
  const [, second, third] = new Cron(pattern, {timezone}).nextRuns(3, new Date(now));
  // Of three in a row, two share a day if any day has two.
  const days = [first, second, third].flatMap(time => (time ? day.format(time) : []));
  if (new Set(days).size < days.length) {
    throw new Refusal('invalid', `A schedule can be at most daily, and “${pattern}” comes round more often.`);
  }
  return first;
}

/** True of a sheet, called `s`, whose schedules may start. */
export const isOnSchedule = (sql: Sql) =>
  sql`s.archived_at is null and not exists (select from workspaces where id = s.workspace_id and schedules_held_at is not null)`;

/** The one scheduler. */
export const clockTask = defineTask({
  name: 'workflow_clock',
  schedule: '* * * * *',
  attempts: 1,
  async run(_: unknown, {services}) {
    for (const feature of services.features) {
      await feature.startDue?.(services, Date.now()).catch(err => services.log.error({err}, 'a schedule failed'));
    }
  },
});
