import {useQuery} from '@rocicorp/zero/react';
import {useEffect, useMemo, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import type {Finding, Item} from '../../../zero-schema/schema.ts';

export type Candidate = Item & {finding?: Finding};

export type Candidates = {
  list: Candidate[];
  selected: Candidate | undefined;
  loading: boolean;
  select(id: string): void;
};

/** A run's items, best first within each fire. A later fire's go below, so nothing moves under the selection. */
export function useCandidates(runId: string | null, stepId: string | undefined): Candidates {
  const [items, result] = useQuery(runId ? queries.triage.items({runId}) : undefined);
  const list = useMemo(
    () =>
      (items ?? [])
        .filter(item => item.copyOf === null)
        .toSorted((a, b) => a.createdAt - b.createdAt || b.confidence - a.confidence || (a.id < b.id ? -1 : 1)),
    [items],
  );
  const [chosen, setChosen] = useState<{id: string; stepId: string | undefined}>();
  const pending = list.filter(item => item.finding?.state === 'pending');
  // Asking about another step moves the selection to its best item once there is one. Nothing else does.
  const ofStep = chosen?.stepId === stepId ? undefined : pending.find(item => item.stepId === stepId);
  const accepted = list.find(item => item.finding?.state === 'canonical');
  const selected = ofStep ?? list.find(({id}) => id === chosen?.id) ?? accepted ?? pending[0] ?? list[0];
  const settledId = ofStep || !chosen ? selected?.id : undefined;
  useEffect(() => {
    if (settledId) setChosen({id: settledId, stepId: ofStep ? stepId : undefined});
  }, [settledId, ofStep, stepId]);
  return {list, selected, loading: runId !== null && result.type !== 'complete', select: id => setChosen({id, stepId})};
}
