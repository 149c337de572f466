import {useEffect, useRef, useState} from 'react';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {messageOf} from '../widgets/format.ts';
import {askServer} from './api.ts';
import {useWaiting} from './use-waiting.ts';

export type ReadState<Result> = {
  /** The last answer. It stays while the next is awaited, so that nothing flickers. */
  result: Result | undefined;
  problem: string | null;
  loading: boolean;
  /** How much of a long answer has been worked out. */
  share: number | undefined;
  /** For a confirmation that was refused: asks afresh, and passes the refusal on. */
  again(refusal: unknown): never;
};

/** Asks a read verb, and again whenever its arguments or `version` change. With null arguments it asks nothing. */
export function useRead<V extends Verb>(verb: V, args: ArgsOf<V> | null, version?: unknown): ReadState<ResultOf<V>> {
  const [refusals, setRefusals] = useState(0);
  const question = args === null ? null : JSON.stringify([args, version, refusals]);
  const [answer, setAnswer] = useState<{question: string; result?: ResultOf<V>; problem?: string}>();
  const {share, wait} = useWaiting();
  const last = useRef<{asked: string; answered: Promise<void>}>(null);
  useEffect(() => {
    if (question === null) return;
    let current = true;
    const [given] = JSON.parse(question);
    const asked = JSON.stringify([verb.name, given]);
    async function ask(question: string): Promise<void> {
      if (!current) return;
      await wait(waiting => askServer(verb, given, waiting)).then(
        result => setAnswer({question, result}),
        error => setAnswer(before => ({question, result: before?.result, problem: messageOf(error)})),
      );
    }
    // Other arguments give up the last question. A new version waits for its answer, or a busy sheet would never get one.
    const ready = last.current?.asked === asked ? last.current.answered : Promise.resolve();
    last.current = {asked, answered: ready.then(() => ask(question))};
    return () => {
      current = false;
    };
  }, [verb, question, wait]);
  const loading = question !== null && answer?.question !== question;
  function again(refusal: unknown): never {
    setRefusals(count => count + 1);
    throw refusal;
  }
  return {result: answer?.result, problem: (!loading && answer?.problem) || null, loading, share, again};
}
