import {useEffect, useState} from 'react';
import type {Answers, Question} from '../../../zero-schema/sheets/records/window.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {useStore} from '../../core/widgets/store.ts';
import type {WindowLink} from './window-link.ts';

export type Answered<Answer> = {answer: Answer | undefined; problem: string | null; isCurrent: boolean};

/** Asks the server about the sheet, and again when the question or `version` changes. The last answer stays meanwhile. */
export function useAnswer<Asked extends Question>(
  link: WindowLink,
  question: Asked | undefined,
  version?: unknown,
): Answered<Answers[Asked['what']]> {
  const isOpen = useStore(link.isOpen);
  const key = question && JSON.stringify([question, version]);
  const [last, setLast] = useState<{key: string; answer?: Answers[Asked['what']]; problem?: string}>();
  useEffect(() => {
    if (!key || !isOpen) return;
    let isWanted = true;
    link.ask<Asked>(JSON.parse(key)[0]).then(
      answer => isWanted && setLast({key, answer}),
      error => isWanted && setLast({key, problem: messageOf(error)}),
    );
    return () => {
      isWanted = false;
    };
  }, [link, key, isOpen]);
  const isCurrent = key !== undefined && last?.key === key;
  return {answer: last?.answer, problem: (isCurrent && last.problem) || null, isCurrent};
}
