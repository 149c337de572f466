import {useState} from 'react';
import {messageOf} from './format.ts';

export type TaskState = {busy: boolean; problem: string | null; attempt(work: () => Promise<unknown>): Promise<void>};

/** For a form: whether its action is under way, and why it last failed. */
export function useTask(): TaskState {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setProblem(null);
    try {
      await work();
    } catch (error) {
      setProblem(messageOf(error));
    } finally {
      setBusy(false);
    }
  }
  return {busy, problem, attempt};
}
