import {useRef} from 'react';
import {defer} from '../../../zero-schema/review/queue/verbs.ts';
import type {Entry} from '../../../zero-schema/review/triage/items.ts';
import {accept, discard, keepContext, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {needsValue} from '../../../zero-schema/sheets/filters/status.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import type {TriageState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {askedDetail, type Detail} from './decision-dialog.tsx';
import {isFromOldWebsite, isStaleAccept, needsDecision} from './use-entries.ts';
/** What can be decided about the item in hand. A screen leaves out what makes no sense on it. */
export type Decisions = {
  isWaiting: boolean;
  acceptWords: string;
  /** The button's words when accepting takes Shift: over a value, or from an old website. */
  caution?: string;
  accept(deliberately: boolean, url?: string): void;
  discard(reason?: string): void;
  reopen(): void;
  keep?(): void;
  later?(): void;
  /** Opens a dialog for the decision's detail. */
  ask?(detail: Detail): void;
};

export type Decided = 'accepted' | 'kept' | 'discarded' | 'later';

/** `onDecided` moves the selection on in the same keypress. `isSaved` resolves to false if the server refuses. */
export function useDecisions(
  at: PackRow | undefined,
  entry: Entry | undefined,
  onDecided: (entry: Entry, how: Decided, isSaved: Promise<boolean>) => void,
): Decisions {
  const {act} = useVerbs();
  const {mayWrite} = useRowActions();
  const moveOn = useRef(onDecided);
  moveOn.current = onDecided;
  if (!at || !entry) return {isWaiting: true, acceptWords: 'Accept', accept() {}, discard() {}, reopen() {}};

  const {row, pack, binding} = at;
  const {state} = entry.finding;
  const isSingle = pack.shape === 'single';
  const isStale = isFromOldWebsite(entry, at);
  const isUnchecked = state === 'canonical' && entry.finding.rule !== null && (isSingle || entry.value !== null);
  const isOccupied =
    isSingle &&
    state !== 'canonical' &&
    isFilled(row.record, binding.target?.id) &&
    !needsValue(pack, row.record, binding.target?.id);
  // Said to be pending, a colleague's decision is refused. Overriding one takes "Back to pending" first.
  const seen = {itemId: entry.id, saw: isStaleAccept(entry, at) ? state : ('pending' as const)};

  function decide(how: Decided, send: () => Promise<unknown>): void {
    if (!entry || !mayWrite()) return;
    moveOn.current(
      entry,
      how,
      send().then(result => result !== undefined),
    );
  }

  const withDetail = (detail: Detail, text: string | undefined, saw: TriageState): void => {
    const aim = {itemId: entry.id, saw};
    if (detail === 'column') decide('accepted', () => act(accept, {...aim, columnId: text}));
    else if (detail === 'bucket') decide('kept', () => act(keepContext, {...aim, bucket: text}));
    else decide('discarded', () => act(discard, {...aim, reason: text}));
  };
  const ask = (detail: Detail): void => {
    if (mayWrite()) askedDetail.set({detail, entry, pack, saw: seen.saw, decide: withDetail});
  };

  return {
    isWaiting: needsDecision(entry, at) || isUnchecked,
    acceptWords: isStaleAccept(entry, at)
      ? 'Still right'
      : isUnchecked
        ? 'It is right'
        : isSingle || entry.value
          ? 'Accept'
          : 'Canonical',
    caution: isOccupied ? 'Replace' : isSingle && isStale && state !== 'canonical' ? 'Accept anyway' : undefined,
    accept(deliberately, url) {
      if (deliberately && !isSingle) return ask('column');
      if (!deliberately && isSingle && state !== 'canonical' && mayWrite()) {
        if (isStale)
          return complain('This was found for the old website. F fires again, and Shift+A accepts it anyway.');
        if (isOccupied)
          return complain(`${binding.target?.name} is already filled. Shift+A replaces it with this one.`);
      }
      decide('accepted', () => act(accept, {...seen, url, replace: deliberately && isOccupied, evenIfStale: isStale}));
    },
    discard: reason => withDetail('reason', reason, seen.saw),
    reopen: () => void (state !== 'pending' && mayWrite() && act(reopen, {itemId: entry.id, saw: state})),
    keep: () => withDetail('bucket', undefined, seen.saw),
    later: () => void (state === 'pending' && decide('later', () => act(defer, {itemId: entry.id}))),
    ask,
  };
}
