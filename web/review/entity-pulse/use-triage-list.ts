import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useMemo, useRef, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {copiesAmong, type Entry} from '../../../zero-schema/review/triage/items.ts';
import {inOrder, type Order} from '../../../zero-schema/review/triage/views.ts';
import {useSession} from '../../core/accounts/session.ts';
import type {Command} from '../../core/commands/commands.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useOthersItems} from '../../sheets/team/presence.ts';
import {needsDecision, useEntries} from '../triage/use-entries.ts';

const isNotDiscarded = ({finding}: Entry): boolean => finding.state !== 'discarded';

const VIEWS = {
  all: {order: 'best', shows: () => true},
  most_recent: {order: 'most_recent', shows: isNotDiscarded},
  most_relevant: {order: 'most_relevant', shows: isNotDiscarded},
  pending: {order: 'best', shows: needsDecision},
  context: {order: 'most_recent', shows: ({finding}) => finding.state === 'context'},
} satisfies Record<string, {order: Order; shows(entry: Entry, at: PackRow): boolean}>;

type ViewName = keyof typeof VIEWS;

export type TriageList = {
  entries: readonly Entry[];
  copiesOf(id: string): string[];
  shown: readonly Entry[];
  selected: Entry | undefined;
  loading: boolean;
  view: ViewName;
  setView(view: ViewName): void;
  select(id: string | undefined): void;
};

/**
 * A pack's findings in one view, with the selection. Nothing moves under it: those that arrive later go below the ones
 * on screen, and the selected one stays even if a colleague decides it, fires again or finalizes.
 */
export function useTriageList(at: PackRow, onSelect: () => unknown): TriageList {
  const {userId} = useSession().identity;
  const readers = useOthersItems();
  const {entries, loading} = useEntries(at);
  const [copied] = useQuery(queries.triage.copies({recordId: at.row.id, packKey: at.pack.key}));
  const copies = useMemo(() => Map.groupBy(copied, ({findingId}) => findingId), [copied]);
  const [{view, id: chosenId}, setChoice] = useState<{view: ViewName; id?: string}>({view: 'pending'});

  // Another view is ordered afresh.
  const ranks = useMemo(() => new Map<string, number>(), [view]);
  const shown = useMemo(() => {
    const {order, shows} = VIEWS[view];
    const unranked = entries.filter(({id}) => !ranks.has(id));
    for (const {id} of inOrder(unranked, order)) ranks.set(id, ranks.size);
    const later = ({finding}: Entry): number => (view === 'pending' && finding.deferredAt) || 0;
    const bucket = ({finding}: Entry): string => (view === 'context' && finding.bucket) || '';
    const rank = ({id}: Entry): number => ranks.get(id) ?? 0;
    return entries
      .filter(entry => shows(entry, at) || entry.id === chosenId)
      .sort((a, b) => later(a) - later(b) || bucket(a).localeCompare(bucket(b)) || rank(a) - rank(b));
  }, [entries, view, ranks, chosenId, at]);
  const selected = shown.find(({id}) => id === chosenId) ?? shown.find(({id}) => !readers.has(id)) ?? shown[0];
  const selectedId = selected?.id;

  const before = useRef<readonly Entry[]>([]);
  useEffect(() => {
    const was = new Map(before.current.map(({id, finding}) => [id, finding]));
    before.current = entries;
    const changed = entries.filter(({id, finding}) => was.has(id) && was.get(id)?.state !== finding.state);
    const undone = changed.filter(
      ({id, finding}) =>
        finding.state === 'pending' && was.get(id)?.decidedBy === userId && (finding.decidedBy ?? userId) === userId,
    );
    // One's own undo goes back to its item, and one's own bulk action does not leave a decided item selected.
    if (undone.length === 1) setChoice(now => ({...now, id: undone[0]?.id}));
    const mine = changed.filter(entry => entry.finding.decidedBy === userId && !VIEWS[view].shows(entry, at));
    if (mine.length > 0) setChoice(now => (mine.some(({id}) => id === now.id) ? {...now, id: undefined} : now));
  }, [entries, userId, view, at]);

  const needsPin = selectedId !== undefined && selectedId !== chosenId;
  useEffect(() => {
    if (needsPin) setChoice(now => ({...now, id: selectedId}));
  }, [needsPin, selectedId]);

  return {
    entries,
    copiesOf: id => copiesAmong(copies.get(id) ?? []),
    shown,
    selected,
    loading,
    view,
    setView: next => setChoice({view: next}),
    select(id) {
      setChoice({view, id});
      onSelect();
    },
  };
}

/** J and K stay inside a list that has items, so that a held key cannot run on into the next row. */
export function listMoves(
  shown: readonly Entry[],
  {selected, select}: Pick<TriageList, 'selected' | 'select'>,
): Omit<Command, 'group'>[] {
  const at = shown.findIndex(({id}) => id === selected?.id);
  const move = (by: number) => () => select((shown[at + by] ?? selected)?.id);
  return [
    {label: 'Next item', keys: ['j'], repeats: true, run: move(1)},
    {label: 'Previous item', keys: ['k'], repeats: true, run: move(-1)},
  ];
}
