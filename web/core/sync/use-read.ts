import {useEffect, useState} from 'react';
import type {ArgsOf, ResultOf, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {messageOf} from '../widgets/format.ts';
import {askServer} from './api.ts';

export type ReadState<Result> = {
  /** The last answer. It stays while the next is awaited, so that nothing flickers. */
  result: Result | undefined;
  problem: string | null;
  loading: boolean;
  /** For a confirmation that was refused: asks afresh, and passes the refusal on. */
  again(refusal: unknown): never;
};

/** Asks a read verb, and again whenever its arguments or `version` change. With null arguments it asks nothing. */
export function useRead<V extends Verb>(verb: V, args: ArgsOf<V> | null, version?: unknown): ReadState<ResultOf<V>> {
  const [refusals, setRefusals] = useState(0);
  const question = args === null ? null : JSON.stringify([args, version, refusals]);
  const [answer, setAnswer] = useState<{question: string; result?: ResultOf<V>; problem?: string}>();
  useEffect(() => {
    if (question === null) return;
    let current = true;
    askServer(verb, JSON.parse(question)[0]).then(
      result => current && setAnswer({question, result}),
      error => current && setAnswer(last => ({question, result: last?.result, problem: messageOf(error)})),
    );
    return () => {
      current = false;
    };
  }, [verb, question]);
  const loading = question !== null && answer?.question !== question;
  function again(refusal: unknown): never {
    setRefusals(count => count + 1);
    throw refusal;
  }
  return {result: answer?.result, problem: (!loading && answer?.problem) || null, loading, again};
}
