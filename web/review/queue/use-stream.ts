import {useQuery} from '@rocicorp/zero/react';
import {useCallback, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {MOST_IN_HAND, type Offer} from '../../../zero-schema/review/queue/offer.ts';
import {isEveryColumn, packsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import {copiesAmong, type Entry, entriesOf} from '../../../zero-schema/review/triage/items.ts';
import {useRows, useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useOffers} from './use-offers.ts';

/** Few enough that what the ranker learns shows soon, and enough that a key never waits. */
const AHEAD = 12;
const REFILL_AT = 8;
const BEHIND = 30;

type Offered = Offer['items'][number] & {isLost?: boolean};

/** Why an undecided item is not waiting: it was put off, a colleague has it, or its row needs nothing more. */
export type Standing = 'waiting' | 'decided' | 'later' | 'lost' | 'settled';

export type QueueEntry = Offered & {
  item: Entry | undefined;
  copies: string[];
  standing: Standing;
};

export type Stream = {
  entries: QueueEntry[];
  /** Undefined past the last entry. */
  current: QueueEntry | undefined;
  upcoming: QueueEntry[];
  /** False while the server may still have more to give. */
  isDry: boolean;
  withOthers: number;
  problem: string | null;
  select(id: string): void;
  step(by: 1 | -1): void;
  /** Moves to the next item that is waiting. `settled` has just filled its cell, so its alternatives are passed over. */
  advance(settled?: Entry): void;
  /** How many were passed over or put off. `goBack` lines them all up again. */
  undecided: number;
  goBack(): void;
};

function indexIn(places: readonly Offered[], id: string | undefined): number | undefined {
  const index = places.findIndex(place => place.id === id);
  return index < 0 ? undefined : index;
}

/** The head of the queue. Items are only ever added at its end, so nothing on screen is reordered. */
export function useStream(left: number | undefined): Stream {
  const open = useSheet();
  const {sheet, bundle, store} = open;
  const [{filter}] = useViewState();
  const [{places, at}, setHead] = useState<{places: Offered[]; at: number}>({places: [], at: 0});
  const [last, setLast] = useState<Offer>();
  const [findings] = useQuery(queries.queue.items({itemIds: places.map(({id}) => id)}), {ttl: '30s'});
  useRows(findings.map(({recordId}) => recordId));
  const toReview = packsToReview(open, bundle);

  function standingOf({isLost, deferredAt}: Offered, item: QueueEntry['item']): Standing {
    if (!item) return 'waiting';
    const {state, website} = item.finding;
    const row = store.get(item.recordId);
    const waiting = row && toReview(row).find(({packKey}) => packKey === item.packKey);
    const isStaleAccept = state === 'canonical' && waiting?.staleSites.includes(website ?? '');
    if (state !== 'pending' && !isStaleAccept) return 'decided';
    if (isLost) return 'lost';
    const isKnown = row ? item.packKey in row.states : store.lacks(item.recordId);
    if (isKnown && !isStaleAccept && !waiting?.pending) return 'settled';
    return (item.finding.deferredAt ?? 0) > (deferredAt ?? 0) + 1 ? 'later' : 'waiting';
  }

  const entries = places.map(place => {
    const finding = findings.find(({id}) => id === place.id);
    const [item] = entriesOf(finding ? [finding] : []);
    return {...place, item, copies: copiesAmong(finding?.items ?? []), standing: standingOf(place, item)};
  });
  const undecided = entries.filter(({standing}) => standing === 'waiting' || standing === 'later');
  const idsOf = (isWaiting: boolean): string[] =>
    entries.filter(({standing}) => (standing === 'waiting') === isWaiting).map(({id}) => id);
  const upcoming = entries.slice(at + 1).filter(({standing}) => standing === 'waiting');
  const room = MOST_IN_HAND - (places.length - Math.max(0, at - BEHIND));
  const count = upcoming.length > REFILL_AT ? 0 : Math.max(0, Math.min(AHEAD - upcoming.length, room));
  const take = {
    sheetId: sheet.id,
    bundleKey: isEveryColumn(bundle) ? null : bundle.key,
    filter,
    heldIds: idsOf(true),
    doneIds: idsOf(false),
    acceptedIds: entries
      .filter(({item, standing}) => standing === 'decided' && item?.finding.state === 'canonical')
      .map(({id}) => id),
    count,
  };

  const problem = useOffers(take, count > 0 && `${take.heldIds} ${count} ${left}`, entries[at]?.id, offer => {
    if (offer.items.length > 0 || count > 0) setLast(offer);
    setHead(head => {
      const fresh = offer.items.filter(({id}) => !head.places.some(place => place.id === id));
      const dropped = Math.max(0, head.at - BEHIND);
      const places = [
        ...head.places.map(place => (offer.lostIds.includes(place.id) ? {...place, isLost: true} : place)),
        ...fresh,
      ];
      return {places: places.slice(dropped, dropped + MOST_IN_HAND), at: head.at - dropped};
    });
  });

  const select = useCallback((id: string) => setHead(head => ({...head, at: indexIn(head.places, id) ?? head.at})), []);
  // Items may have come since the last render, and the first of them is then the next.
  const nextAfter = (settled: Entry | undefined): QueueEntry | undefined =>
    upcoming.find(({item}) => !settled || item?.recordId !== settled.recordId || item.packKey !== settled.packKey);
  const advance = (settled?: Entry): void =>
    setHead(head => ({
      ...head,
      at: indexIn(head.places, nextAfter(settled)?.id) ?? (indexIn(head.places, places.at(-1)?.id) ?? -1) + 1,
    }));
  function goBack(): void {
    const again = undecided.map(({id, why, item}) => ({id, why, deferredAt: item?.finding.deferredAt ?? null}));
    setHead(head => {
      const rest = head.places.filter(place => !again.some(({id}) => id === place.id));
      return {places: [...rest, ...again], at: rest.length};
    });
  }

  return {
    undecided: undecided.length,
    goBack,
    entries,
    current: entries[at],
    upcoming,
    isDry: last?.items.length === 0,
    withOthers: last?.withOthers ?? 0,
    problem,
    select,
    step: by => setHead(head => ({...head, at: Math.max(0, Math.min(head.at + by, head.places.length))})),
    advance,
  };
}
