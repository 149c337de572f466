import {useQuery} from '@rocicorp/zero/react';
import {useCallback, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {MOST_IN_HAND, type Offer} from '../../../zero-schema/review/queue/offer.ts';
import {runsToReview} from '../../../zero-schema/review/queue/reviewable.ts';
import type {Finding, Item} from '../../../zero-schema/schema.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {useOffers} from './use-offers.ts';

/** Few enough that what the ranker learns shows soon, and enough that a key never waits. */
const AHEAD = 12;
const REFILL_AT = 8;
const BEHIND = 30;

type QueueEntry = Offer['items'][number] & {isLost?: boolean};

/** Why an undecided item is not waiting: it was put off, a colleague has it, or its row needs nothing more. */
export type Standing = 'waiting' | 'decided' | 'later' | 'lost' | 'settled';

export type Entry = QueueEntry & {
  item: (Item & {finding?: Finding; copies: readonly Item[]}) | undefined;
  standing: Standing;
};

export type Stream = {
  entries: Entry[];
  /** Undefined past the last entry. */
  current: Entry | undefined;
  upcoming: Entry[];
  /** False while the server may still have more to give. */
  isDry: boolean;
  withOthers: number;
  problem: string | null;
  select(id: string): void;
  step(by: 1 | -1): void;
  /** Moves to the next item that is waiting. */
  advance(): void;
};

function indexIn(places: readonly QueueEntry[], id: string | undefined): number | undefined {
  const index = places.findIndex(place => place.id === id);
  return index < 0 ? undefined : index;
}

/** The head of the queue. Items are only ever added at its end, so nothing on screen is reordered. */
export function useStream(left: number): Stream {
  const open = useSheet();
  const {sheet, bundle, store} = open;
  const [{filter}] = useViewState();
  const [{places, at}, setHead] = useState<{places: QueueEntry[]; at: number}>({places: [], at: 0});
  const [last, setLast] = useState<Offer>();
  const [items] = useQuery(queries.queue.items({itemIds: places.map(({id}) => id)}), {ttl: '30s'});
  const statesOf = runsToReview(open, bundle);

  function standingOf({isLost, deferredAt}: QueueEntry, item: Entry['item']): Standing {
    if (!item?.finding) return 'waiting';
    if (item.finding.state !== 'pending') return 'decided';
    if (!item.finding.isOpen) return 'settled';
    if (isLost) return 'lost';
    const row = store.get(item.recordId);
    const isKnown = row ? item.packKey in row.states : store.loaded.get();
    if (isKnown && !(row && statesOf(row).some(({runId}) => runId === item.runId))) return 'settled';
    return (item.finding.deferredAt ?? 0) > (deferredAt ?? 0) + 1 ? 'later' : 'waiting';
  }
  const entries = places.map(place => {
    const item = items.find(({id}) => id === place.id);
    return {...place, item, standing: standingOf(place, item)};
  });
  const idsOf = (isWaiting: boolean): string[] =>
    entries.filter(({standing}) => (standing === 'waiting') === isWaiting).map(({id}) => id);
  const upcoming = entries.slice(at + 1).filter(({standing}) => standing === 'waiting');
  const room = MOST_IN_HAND - (places.length - Math.max(0, at - BEHIND));
  const count = upcoming.length > REFILL_AT ? 0 : Math.max(0, Math.min(AHEAD - upcoming.length, room));
  const take = {
    sheetId: sheet.id,
    bundleKey: bundle.key,
    filter,
    heldIds: idsOf(true),
    doneIds: idsOf(false),
    acceptedIds: entries.filter(({item}) => item?.finding?.state === 'canonical').map(({id}) => id),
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
  const advance = (): void =>
    setHead(head => ({
      ...head,
      at: indexIn(head.places, upcoming[0]?.id) ?? (indexIn(head.places, places.at(-1)?.id) ?? -1) + 1,
    }));
  return {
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
