import {useRef} from 'react';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import type {Destination} from '../../../zero-schema/review/triage/accept.ts';
import {accept, discard, keepContext, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import type {TriageList} from './use-triage-list.ts';

/** Each acts on the selected item. */
export type Decisions = {
  canonical(destination?: Destination): void;
  context(bucket?: string): void;
  discard(reason?: string): void;
  later(): void;
  reopen(): void;
};

export function useDecisions({shown, selected, select, view}: TriageList): Decisions {
  const {act} = useVerbs();
  const {mayWrite} = useRowActions();
  const underWay = useRef(new Set<string>());

  /** The selection moves in the same keypress, without waiting for even the prediction. */
  function decide(send: (itemId: string) => Promise<unknown>): void {
    if (!selected || !mayWrite()) return;
    const {id} = selected;
    const at = shown.indexOf(selected);
    const next = [...shown.slice(at + 1), ...shown.slice(0, at).reverse()].find(
      item => item.finding?.state === 'pending' && !underWay.current.has(item.id),
    );
    select(next?.id ?? (view === 'pending' || view === 'seen' ? undefined : id));
    underWay.current.add(id);
    void send(id).finally(() => underWay.current.delete(id));
  }

  return {
    canonical: destination => decide(itemId => act(accept, {itemId, ...destination})),
    context: bucket => decide(itemId => act(keepContext, {itemId, bucket})),
    discard: reason => decide(itemId => act(discard, {itemId, reason})),
    later: () => decide(itemId => act(defer, {itemId})),
    reopen: () => void (selected && mayWrite() && act(reopen, {itemId: selected.id})),
  };
}
