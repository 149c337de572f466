import {useEffect, useMemo, useState} from 'react';
import {type Entry, isPending} from '../../../zero-schema/review/triage/items.ts';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {isFromOldWebsite, useEntries} from './use-entries.ts';

export type Candidates = {
  list: Entry[];
  selected: Entry | undefined;
  loading: boolean;
  select(id: string): void;
};

/** A pack's findings, best first within each fire. A later fire's go below, so nothing moves under the selection. */
export function useCandidates(at: PackRow, stepId: string | undefined): Candidates {
  const {entries, loading} = useEntries(at);
  const list = useMemo(
    () =>
      entries.toSorted(
        (a, b) =>
          a.finding.firstSeenAt - b.finding.firstSeenAt || b.confidence - a.confidence || (a.id < b.id ? -1 : 1),
      ),
    [entries],
  );
  const [chosen, setChosen] = useState<{id: string; stepId: string | undefined}>();
  const pending = list.filter(item => isPending(item) && !isFromOldWebsite(item, at));
  // Asking about another step moves the selection to its best item once there is one. Nothing else does.
  const ofStep = chosen?.stepId === stepId ? undefined : pending.find(item => item.stepId === stepId);
  const accepted = list.find(item => item.finding.state === 'canonical');
  // What the cell shows is what A accepts.
  const offered = pending.find(({id}) => id === at.state.best?.itemId);
  const selected = ofStep ?? list.find(({id}) => id === chosen?.id) ?? accepted ?? offered ?? pending[0] ?? list[0];
  const settledId = ofStep || !chosen ? selected?.id : undefined;
  useEffect(() => {
    if (settledId) setChosen({id: settledId, stepId: ofStep ? stepId : undefined});
  }, [settledId, ofStep, stepId]);
  return {list, selected, loading, select: id => setChosen({id, stepId})};
}
