import {writeSummary} from '../../../zero-schema/review/organisation/verbs.ts';
import {ApiError} from '../../core/sync/api.ts';
import type {Verbs} from '../../core/sync/use-verbs.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {Store} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';

/** Typed text that the server does not have yet, and the text that it began as. */
export type SummaryDraft = {base: string; text: string; problem?: string; clashes?: boolean};

const PAUSE_MS = 1000;

/** By record id. They live outside the screen, so moving the cursor loses none and stops no save. */
export const summaryDrafts = new Store<ReadonlyMap<string, SummaryDraft>>(new Map());

const timers = new Map<string, ReturnType<typeof setTimeout>>();
const saving = new Set<string>();

const warnOfLeaving = (event: Event): void => event.preventDefault();

export function setDraft(recordId: string, draft: SummaryDraft | undefined): void {
  const drafts = new Map(summaryDrafts.get());
  if (draft) drafts.set(recordId, draft);
  else drafts.delete(recordId);
  summaryDrafts.set(drafts);
  if (drafts.size > 0) addEventListener('beforeunload', warnOfLeaving);
  else removeEventListener('beforeunload', warnOfLeaving);
}

export async function saveDraft(verbs: Verbs, recordId: string): Promise<void> {
  clearTimeout(timers.get(recordId));
  timers.delete(recordId);
  const sent = summaryDrafts.get().get(recordId);
  if (!sent || sent.clashes || saving.has(recordId)) return;
  saving.add(recordId);
  const latest = (): SummaryDraft => summaryDrafts.get().get(recordId) ?? sent;
  try {
    await verbs.call(writeSummary, {recordId, text: sent.text, base: sent.base});
    // What was typed meanwhile began as what was sent, whatever the server merged into that.
    const {text} = latest();
    setDraft(recordId, text === sent.text ? undefined : {base: sent.text, text});
    if (text !== sent.text) saveSoon(verbs, recordId);
  } catch (error) {
    const problem = messageOf(error);
    setDraft(recordId, {...latest(), problem, clashes: error instanceof ApiError && error.code === 'conflict'});
    if (!sent.problem) complain(`Your summary is not saved yet. ${problem}`);
  } finally {
    saving.delete(recordId);
  }
}

export function saveSoon(verbs: Verbs, recordId: string): void {
  clearTimeout(timers.get(recordId));
  timers.set(recordId, setTimeout(saveDraft, PAUSE_MS, verbs, recordId));
}
