import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useMemo, useRef, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {type Entry, isNew, isSeenBefore} from '../../../zero-schema/review/triage/items.ts';
import {inOrder, type Order} from '../../../zero-schema/review/triage/views.ts';
import type {Item} from '../../../zero-schema/schema.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const isNotDiscarded = (entry: Entry): boolean => entry.finding?.state !== 'discarded';

const VIEWS = {
  all: {order: 'best', shows: () => true},
  most_recent: {order: 'most_recent', shows: isNotDiscarded},
  most_relevant: {order: 'most_relevant', shows: isNotDiscarded},
  pending: {order: 'best', shows: isNew},
  seen: {order: 'best', shows: isSeenBefore},
} satisfies Record<string, {order: Order; shows(entry: Entry): boolean}>;

export type ViewName = keyof typeof VIEWS;

export type TriageList = {
  entries: readonly Entry[];
  copies: ReadonlyMap<string | null, Item[]>;
  shown: readonly Entry[];
  selected: Entry | undefined;
  loading: boolean;
  view: ViewName;
  setView(view: ViewName): void;
  select(id: string | undefined): void;
};

const NONE: readonly Entry[] = [];

/**
 * A run's items in one view, with the selection. Nothing moves under it: items that arrive later go below those on
 * screen, and the selected one stays even if a colleague decides it.
 */
export function useTriageList(runId: string | null, isClosed: boolean, onSelect: () => unknown): TriageList {
  const {item: reading} = useSheet().view;
  const {userId} = useSession().identity;
  const [entries = NONE, result] = useQuery(runId ? queries.triage.items({runId}) : undefined);
  const [copied] = useQuery(runId ? queries.triage.copies({runId}) : undefined);
  const [choice, setChoice] = useState<{runId: string | null; view: ViewName; id?: string}>({runId, view: 'pending'});
  const own = choice.runId === runId ? choice : {view: 'pending' as const, id: undefined};
  const view = isClosed ? 'all' : own.view;

  // Another run or view is ordered afresh.
  const ranks = useMemo(() => new Map<string, number>(), [runId, view]);
  const shown = useMemo(() => {
    const {order, shows} = VIEWS[view];
    for (const {id} of inOrder(
      entries.filter(({id}) => !ranks.has(id)),
      order,
    ))
      ranks.set(id, ranks.size);
    const later = (entry: Entry): number => (view === 'pending' && entry.finding?.deferredAt) || 0;
    return entries
      .filter(entry => shows(entry) || entry.id === own.id)
      .sort((a, b) => later(a) - later(b) || (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
  }, [entries, view, ranks, own.id]);
  const selected = shown.find(({id}) => id === own.id) ?? shown[0];
  const selectedId = selected?.id;

  const before = useRef(NONE);
  useEffect(() => {
    const was = new Map(before.current.map(({id, finding}) => [id, finding]));
    before.current = entries;
    const changed = entries.filter(({id, finding}) => was.has(id) && was.get(id)?.state !== finding?.state);
    const undone = changed.filter(({id, finding}) => finding?.state === 'pending' && was.get(id)?.decidedBy === userId);
    // One's own undo goes back to its item, and one's own bulk action does not leave a decided item selected.
    if (undone.length === 1) setChoice(now => ({...now, id: undone[0]?.id}));
    const mine = changed.filter(entry => entry.finding?.decidedBy === userId && !VIEWS[view].shows(entry));
    if (mine.length > 0) setChoice(now => (mine.some(({id}) => id === now.id) ? {...now, id: undefined} : now));
  }, [entries, userId, view]);

  const needsPin = selectedId !== undefined && selectedId !== own.id;
  useEffect(() => {
    if (needsPin) setChoice({runId, view: own.view, id: selectedId});
  }, [needsPin, runId, own.view, selectedId]);
  useEffect(() => {
    reading.set(selectedId ?? null);
    return () => reading.set(null);
  }, [reading, selectedId]);

  return {
    entries,
    copies: useMemo(() => Map.groupBy(copied ?? [], copy => copy.copyOf), [copied]),
    shown,
    selected,
    loading: runId !== null && result.type !== 'complete',
    view,
    setView: next => setChoice({runId, view: next}),
    select(id) {
      setChoice({runId, view: own.view, id});
      onSelect();
    },
  };
}
