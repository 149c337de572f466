import * as v from 'valibot';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import type {FailureCause} from '../../sheets/targets/outcome.ts';

/** Why Winnow sent a request, in the words of the spending page. */
export const PURPOSES = {
  fire: 'Filling',
  check: 'Checking for what is new',
  test: 'Test',
  chat: 'Chat',
  scoring: 'Scoring',
  summary: 'Summary',
  review: 'Workflow review',
  page: 'Reading a page',
  webhook: 'Webhook',
} as const;
export type Purpose = keyof typeof PURPOSES;

/** What the ledger keeps of a request. It names only the host: a webhook's path is a secret, and a chat is private. */
export type BriefReceipt = {host: string; status: number | null; cause: FailureCause | null; ms: number};

export type SpendingLine = {name: string; requests: number; credits: number; dollars: number};

export const readSpending = defineVerb({
  name: 'spend.breakdown',
  description: 'Gives this month’s paid requests by connector, sheet, person and purpose.',
  role: 'viewer',
  effect: 'read',
  args: v.object({}),
  returns: returns<Record<'connector' | 'sheet' | 'person' | 'purpose', SpendingLine[]>>(),
});
