import {useEffect, useRef} from 'react';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import {accept, discard, keepContext, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {Entry, Stream} from './use-stream.ts';

export type Decisions = {
  accept(replace?: boolean): void;
  keep(): void;
  discard(reason?: string): void;
  later(): void;
  reopen(): void;
};

/** Goes back to an item that the person dealt with when it is waiting again, because they undid that. */
function useReturnOnUndo({entries, select}: Stream): (id: string) => void {
  const {userId} = useSession().identity;
  const dealtWith = useRef(new Map<string, 'sent' | 'shown'>()).current;
  useEffect(() => {
    for (const {id, standing, item} of entries) {
      if (dealtWith.has(id) && standing !== 'waiting' && standing !== 'settled') dealtWith.set(id, 'shown');
      if (dealtWith.get(id) !== 'shown' || standing !== 'waiting' || !item?.finding) continue;
      dealtWith.delete(id);
      if ((item.finding.decidedBy ?? userId) === userId) select(id);
    }
  });
  return id => void dealtWith.set(id, 'sent');
}

/** What can be done to the current item. Each shows the next at once, and saves behind it. */
export function useDecisions(stream: Stream): Decisions {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const watch = useReturnOnUndo(stream);

  function onCurrent(write: (itemId: string, entry: Entry) => unknown, moveOn = true): void {
    const {current} = stream;
    if (readOnly) complain(readOnly);
    if (readOnly || !current?.item) return;
    const written = write(current.id, current);
    if (!moveOn) return;
    watch(current.id);
    stream.advance();
    // A refusal has no result. Its message is about this item, so the item comes back.
    void Promise.resolve(written).then(result => result === undefined && stream.select(current.id));
  }
  return {
    accept: (replace = false) => onCurrent(itemId => act(accept, {itemId, replace, evenIfStale: replace})),
    keep: () => onCurrent(itemId => act(keepContext, {itemId})),
    discard: reason => onCurrent(itemId => act(discard, reason ? {itemId, reason} : {itemId})),
    later: () => onCurrent((itemId, {standing}) => standing !== 'decided' && act(defer, {itemId})),
    reopen: () => onCurrent((itemId, {standing}) => standing === 'decided' && act(reopen, {itemId}), false),
  };
}
