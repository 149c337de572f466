import {type ReactNode, useEffect} from 'react';
import {accept, discard, reopen} from '../../../zero-schema/review/triage/verbs.ts';
import {needsValue} from '../../../zero-schema/sheets/filters/status.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {openOutside} from '../../core/widgets/outside-link.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import type {PackRow} from '../../enrich/fires/pack-row.ts';
import {useRowActions} from '../../enrich/fires/use-row-actions.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {Candidate} from './use-candidates.ts';

export type Decisions = {
  isPending: boolean;
  /** The button's words when accepting takes Shift: over a value, or from an old website. */
  caution: string | null;
  take(deliberately: boolean, url?: string): void;
  drop(): void;
  putBack(): void;
};

/** What can be decided about one candidate. `onDecided` moves the selection on. */
export function useDecisions(
  at: PackRow,
  item: Candidate | undefined,
  onDecided: (accepted: boolean) => void,
): Decisions {
  const {row, pack, binding, stale} = at;
  const {act} = useVerbs();
  const {mayWrite} = useRowActions();
  const state = item?.finding?.state;
  const targetId = binding.target?.id;
  const occupied = pack.shape === 'single' && isFilled(row.record, targetId) && !needsValue(pack, row.record, targetId);
  return {
    isPending: state === 'pending',
    caution: occupied ? 'Replace' : stale ? 'Accept anyway' : null,
    take(deliberately, url) {
      if (!item || !mayWrite()) return;
      if (!deliberately && state !== 'canonical') {
        if (stale) return complain('This was found for the old website. F fires again, and Shift+A accepts it anyway.');
        if (occupied) return complain(`${binding.target?.name} is already filled. Shift+A replaces it with this one.`);
      }
      void act(accept, {itemId: item.id, url, replace: deliberately && occupied, evenIfStale: deliberately});
      onDecided(true);
    },
    drop() {
      if (!item || !mayWrite()) return;
      void act(discard, {itemId: item.id});
      onDecided(false);
    },
    putBack: () => void (item && mayWrite() && act(reopen, {itemId: item.id})),
  };
}

/** Gives the selected candidate its keys, and tells colleagues that it is being read. */
export function useDecisionKeys(
  at: PackRow,
  item: Candidate | undefined,
  {take, drop, putBack}: Decisions,
  more: Omit<Command, 'group'>[],
): void {
  const {view} = useSheet();
  const isHere = useSelected(view.cursor, cursor => cursor?.recordId === at.row.id);
  const itemId = item?.id ?? null;
  useEffect(() => {
    view.item.set(itemId);
    return () => view.item.set(null);
  }, [view, itemId]);
  const commands: Omit<Command, 'group'>[] = [
    {label: 'Accept', keys: ['a'], run: () => take(false)},
    {label: 'Accept over a value, or though stale', keys: ['shift+a'], run: () => take(true)},
    {label: 'Discard', keys: ['x'], run: drop},
    {label: 'Back to pending', keys: ['u'], run: putBack},
    {label: 'Open the candidate', keys: ['o'], disabled: !item, run: () => item && openOutside(item.url)},
    ...more,
  ];
  useCommands(
    commands.map(command => ({...command, group: 'In an open row', disabled: command.disabled || !isHere})),
    {priority: 1},
  );
}

export function DecisionButtons({isPending, caution, take, drop, putBack}: Decisions): ReactNode {
  const off = useSheet().readOnly !== null;
  if (!isPending) {
    return (
      <Button hint="U" disabled={off} onClick={putBack}>
        Back to pending
      </Button>
    );
  }
  return (
    <>
      <Button
        look={caution ? undefined : 'primary'}
        hint={caution ? '⇧A' : 'A'}
        disabled={off}
        onClick={() => take(caution !== null)}
      >
        {caution ?? 'Accept'}
      </Button>
      <Button hint="X" disabled={off} onClick={drop}>
        Discard
      </Button>
    </>
  );
}
