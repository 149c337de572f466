import type {TriageState} from '../../sheets/targets/cell-status.ts';

/** One change to an item's state. */
export type PastDecision = {
  id: string;
  state: TriageState;
  reason: string | null;
  actorId: string | null;
  at: number;
  isUndo: boolean;
};

/**
 * Each person's last word on an item, if they do not all say the same. Putting it back to pending, or undoing,
 * takes back only that person's word. `history` is oldest first.
 */
export function disagreementIn(history: readonly PastDecision[]): PastDecision[] {
  const words = new Map<string, PastDecision[]>();
  for (const decision of history) {
    if (decision.actorId === null) continue;
    const own = words.get(decision.actorId) ?? [];
    words.set(decision.actorId, decision.isUndo ? own.slice(0, -1) : [...own, decision]);
  }
  const last = [...words.values()].flatMap(own => own.slice(-1)).filter(({state}) => state !== 'pending');
  return new Set(last.map(({state}) => state)).size > 1 ? last : [];
}
