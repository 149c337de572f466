import {Confirm} from '../../core/widgets/confirm.tsx';
import './pulse.css';
import {useQuery} from '@rocicorp/zero/react';
import {ChevronDown} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {RunEntry} from '../../../zero-schema/review/triage/run-verbs.ts';
import {finalize, listRuns, pruneRun} from '../../../zero-schema/review/triage/verbs.ts';
import {isLive, type PackState} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {dateTime} from '../../core/widgets/format.ts';
import {Popover} from '../../core/widgets/popover.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';

export type RunControlsProps = {
  recordId: string;
  pack: Pack;
  state: PackState;
  /** The run on screen, if it is not the current one. */
  shownRunId?: string;
  /** Without it, earlier runs are listed but cannot be opened. */
  onOpen?(runId: string): void;
};

type HistoryProps = Pick<RunControlsProps, 'recordId' | 'pack' | 'onOpen'> & {onPrune(run: RunEntry): void};

function RunHistory({recordId, pack, onOpen, onPrune}: HistoryProps): ReactNode {
  const {result: runs, problem} = useRead(listRuns, {recordId, packKey: pack.key});
  const isOwner = useSession().identity.role === 'owner';
  const nameOf = useNameOf();
  if (!runs) return problem ? <Problem>{problem}</Problem> : <p className="muted">Loading…</p>;
  return (
    <ol className="stack">
      {runs.map(run => (
        <li key={run.runId} className="row">
          <span className="grow">
            <strong>Run {run.number}</strong> · {dateTime(run.createdAt)} ·{' '}
            {run.finalizedAt ? `finalized by ${nameOf(run.finalizedBy)}` : run.isCurrent ? 'open' : 'never finalized'}
            <br />
            <span className="muted">
              {run.counts.canonical} canonical, {run.counts.context} context, {run.counts.discarded} discarded,{' '}
              {run.counts.pending} pending
            </span>
          </span>
          {isOwner && !run.isCurrent && <Button onClick={() => onPrune(run)}>Prune</Button>}
          {onOpen && <Button onClick={() => onOpen(run.runId)}>Open</Button>}
        </li>
      ))}
    </ol>
  );
}

/** Run history and Finalize, for any pack. */
export function RunControls({recordId, pack, state, shownRunId, onOpen}: RunControlsProps): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [runs] = useQuery(queries.triage.runs({recordId}));
  const [showing, show] = useState<'history' | 'finalize' | RunEntry>();
  const {runId, counts} = state;
  const isFiring = Object.values(state.chips).some(chip => isLive(chip.status));
  const isOpen = runId !== null && !state.finalized && (shownRunId ?? runId) === runId;
  const disabled = !isOpen || isFiring || readOnly !== null;
  useCommands(
    [{label: `Finalize ${pack.name}…`, group: 'In an open row', keys: ['s'], disabled, run: () => show('finalize')}],
    {priority: 1},
  );
  if (runId === null) return null;

  const close = (): void => show(undefined);
  const anyway = counts.canonical + counts.context + counts.discarded === 0;
  const trigger = (
    <Button look="quiet">
      Run history {runs.filter(run => run.packKey === pack.key).length || ''} <ChevronDown size={14} />
    </Button>
  );
  function open(id: string): void {
    onOpen?.(id);
    close();
  }
  return (
    <>
      <Popover
        trigger={trigger}
        label="Run history"
        width={520}
        open={showing === 'history'}
        onOpenChange={wanted => show(wanted ? 'history' : undefined)}
      >
        <RunHistory recordId={recordId} pack={pack} onOpen={onOpen && open} onPrune={show} />
      </Popover>
      {isOpen && (
        <Button
          hint="S"
          disabled={disabled}
          title={isFiring ? 'Connectors are still firing' : 'Sign off this run'}
          onClick={() => show('finalize')}
        >
          Finalize
        </Button>
      )}
      {showing === 'finalize' && (
        <Confirm
          title={`Finalize ${pack.name}?`}
          action={anyway ? 'Finalize anyway' : 'Finalize'}
          deliberate
          onConfirm={() => act(finalize, {runId, anyway})}
          onClose={close}
        >
          <p>
            {anyway
              ? 'Nothing in this run has been curated.'
              : `${counts.canonical} canonical, ${counts.context} as context and ${counts.discarded} discarded.`}{' '}
            {counts.pending > 0 && `${counted(counts.pending, 'item')} will stay undecided.`}
          </p>
          <p className="muted">This locks the run for good, under your name. It cannot be undone.</p>
        </Confirm>
      )}
      {typeof showing === 'object' && (
        <Confirm
          title={`Prune run ${showing.number}?`}
          action="Prune for good"
          deliberate
          onConfirm={() => act(pruneRun, {runId: showing.runId})}
          onClose={close}
        >
          <p>
            Its receipts, and whatever no other run found, are removed for good. Canonical links stay. The audit trail
            notes who pruned it.
          </p>
        </Confirm>
      )}
    </>
  );
}
