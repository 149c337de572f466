import {useEffect, useEffectEvent, useRef, useState} from 'react';
import {saveDraft} from '../../zero-schema/sources/output-verbs.ts';
import type {Pool} from '../../zero-schema/sources/source.ts';
import {unsaved, useVerbs} from '../core/sync/use-verbs.ts';
import {messageOf} from '../core/widgets/format.ts';

const PAUSE_MS = 400;

type StoredDraft = {
  text: string;
  type(text: string): void;
  /** Why what is on screen is not saved. The typed text stays until the person chooses. */
  problem: string | undefined;
  keepMine(): void;
  takeTheirs(): void;
};

/** The pool's draft. It is saved at each pause and on leaving, and follows colleagues while nothing is being typed. */
export function useStoredDraft(pool: Pool): StoredDraft {
  const {call} = useVerbs();
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const seen = useRef(0);
  const waiting = useRef<{text: string; timer: number}>(undefined);

  function stopWaiting(): string | undefined {
    const {text, timer} = waiting.current ?? {};
    if (text !== undefined) unsaved.set(unsaved.get() - 1);
    clearTimeout(timer);
    waiting.current = undefined;
    return text;
  }

  function save(text = stopWaiting()): void {
    if (text === undefined) return;
    call(saveDraft, {sheetId: pool.id, text, seen: seen.current++}).then(
      () => setTyped(now => (now === text && !waiting.current ? undefined : now)),
      error => {
        // No later save may pass for one that saw the colleague's text.
        seen.current = Number.MIN_SAFE_INTEGER;
        setProblem(messageOf(error));
      },
    );
  }

  const leave = useEffectEvent(() => save());
  useEffect(() => {
    const onLeave = (): void => leave();
    addEventListener('pagehide', onLeave);
    return () => {
      removeEventListener('pagehide', onLeave);
      onLeave();
    };
  }, []);

  return {
    text: typed ?? pool.draft ?? '',
    problem,
    type(text) {
      if (typed === undefined) seen.current = pool.draftRevision ?? 0;
      setTyped(text);
      stopWaiting();
      if (problem) return;
      unsaved.set(unsaved.get() + 1);
      waiting.current = {text, timer: window.setTimeout(() => save(), PAUSE_MS)};
    },
    keepMine() {
      seen.current = pool.draftRevision ?? 0;
      setProblem(undefined);
      save(typed);
    },
    takeTheirs() {
      setProblem(undefined);
      setTyped(undefined);
    },
  };
}
