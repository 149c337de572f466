import {Cron} from 'croner';
import {DAY, HOUR} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';

const FIXES_A_DAY = 3;
const BETWEEN_FIXES = 3 * HOUR;

export function nextByCron(pattern: string, after: number): number {
  let next: Date | null;
  try {
    next = new Cron(pattern, {timezone: 'UTC'}).nextRun(new Date(after));
  } catch {
    throw new Refusal('invalid', `“${pattern}” is not a cron expression. “0 6 * * 1” means Mondays at 06:00 UTC.`);
  }
  if (!next) throw new Refusal('invalid', `The schedule “${pattern}” never comes round.`);
  return +next;
}

export type Standing = {troubled: boolean; openIssues: number; goalMet: boolean; checkAt: number | null};

/** A fixed schedule is held to once a day too. Only Run now goes sooner. */
export function nextPassTime(
  now: number,
  cron: string | null,
  {troubled, openIssues, goalMet, checkAt}: Standing,
): {pulseAt: number; pulseReason: string} {
  const at = (time: number, pulseReason: string) => ({
    pulseAt: Math.min(Math.max(time, now + DAY), now + 7 * DAY),
    pulseReason,
  });
  if (cron) return {pulseAt: nextByCron(cron, now + DAY - HOUR), pulseReason: 'It is on a fixed schedule.'};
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
