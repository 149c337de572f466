import type {z} from 'zod';
import {limit, MISSING, NEEDS, oneOf, problemSentence, UNFIT} from '../zero-schema/core/plain-problems.ts';

/** zod's `error` setting: the words for every rule that has none of its own. */
export function zodWords(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return MISSING;
  if (issue.code === 'too_small') return limit('least', Number(issue.minimum), issue.origin);
  if (issue.code === 'too_big') return limit('most', Number(issue.maximum), issue.origin);
  if (issue.code === 'invalid_value') return oneOf(issue.values);
  return (issue.code === 'invalid_type' && NEEDS[issue.expected]) || UNFIT;
}

export const zodSentence = ({issues: [issue]}: z.ZodError, whole?: string): string =>
  problemSentence(issue?.path ?? [], issue?.message ?? UNFIT, whole);
