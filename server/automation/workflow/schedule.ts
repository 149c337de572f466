import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {DAY, HOUR, type WorkflowSettings} from '../../../zero-schema/automation/workflow/workflow.ts';
import {firstByCron, nextByCron} from '../../core/jobs/clock.ts';

const FIXES_A_DAY = 3;
const BETWEEN_FIXES = 3 * HOUR;

/** The time after the one that has just come round. A schedule stored when any pace was allowed is held to daily. */
export const nextScheduled = (cron: string, timeZone: string | undefined, now: number): number =>
  nextByCron(cron, timeZone ?? 'UTC', now + DAY - 2 * HOUR);

/** The times that a change of settings moves. */
export function rescheduled(was: WorkflowSettings, change: Partial<WorkflowSettings>, now: number): Partial<Workflow> {
  const {runCron, pulseCron, timeZone = was.timeZone ?? 'UTC'} = {...was, ...change};
  const hasMoved = timeZone !== (was.timeZone ?? 'UTC');
  const timeOf = (field: 'runCron' | 'pulseCron', cron: string): number =>
    (change[field] ? firstByCron : nextByCron)(cron, timeZone, now);
  const pulse = pulseCron
    ? {pulseAt: timeOf('pulseCron', pulseCron), pulseReason: 'It is on a fixed schedule.'}
    : was.pulseCron && {pulseAt: now + DAY, pulseReason: 'The fixed schedule was removed.'};
  return {
    ...((change.runCron !== undefined || hasMoved) && {runAt: runCron ? timeOf('runCron', runCron) : null}),
    ...((change.pulseCron !== undefined || hasMoved) && pulse),
  };
}

export type Standing = {troubled: boolean; openIssues: number; goalMet: boolean; checkAt: number | null};

/** A fixed schedule is held to once a day too. Only Run now goes sooner. */
export function nextPassTime(
  now: number,
  {pulseCron, timeZone}: {pulseCron: string | null; timeZone?: string},
  {troubled, openIssues, goalMet, checkAt}: Standing,
): {pulseAt: number; pulseReason: string} {
  const at = (time: number, pulseReason: string) => ({
    pulseAt: Math.min(Math.max(time, now + DAY), now + 7 * DAY),
    pulseReason,
  });
  if (pulseCron) return {pulseAt: nextScheduled(pulseCron, timeZone, now), pulseReason: 'It is on a fixed schedule.'};
  if (troubled) return at(now + DAY, 'Something failed or had to wait.');
  const usual = now + (openIssues > 0 ? 2 : goalMet ? 7 : 3) * DAY;
  if (checkAt !== null && checkAt < usual) return at(checkAt, 'An action is due to be checked.');
  return at(
    usual,
    openIssues > 0
      ? 'Decisions are waiting.'
      : goalMet
        ? 'The goal is met and nothing is wrong.'
        : 'The goal is not met yet.',
  );
}

export const mayFix = (now: number, earlier: readonly number[]): boolean =>
  earlier.filter(at => now - at < DAY).length < FIXES_A_DAY && earlier.every(at => now - at >= BETWEEN_FIXES);
