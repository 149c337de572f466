import {askServer} from '../../core/sync/api.ts';
import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Working} from '../../core/widgets/working.tsx';
import './batches.css';
import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {aboutWords, PROBE_ROWS} from '../../../zero-schema/enrich/batches/batch.ts';
import {type BatchPlan, planBatch, startBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Choice, Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {CapField} from './cap-field.tsx';
import {NO_ROWS, useRowChoice} from './row-choice.tsx';
import {StepOrders} from './step-orders.tsx';
import {useGate} from './use-batches.ts';

/** Enough for the batch, but never more than half of what the month has left. */
const usualCap = ({mostCredits, month}: BatchPlan): number =>
  Math.min(mostCredits, Math.floor((month.left ?? Infinity) / 2));

function PlanFacts({plan, cap}: {plan: BatchPlan; cap: number}): ReactNode {
  const {rows, skips, mostCredits, estimatedMs, orders, month} = plan;
  const most = Math.min(mostCredits, cap, month.left ?? Infinity);
  return (
    <dl className="batch-facts">
      <dt>Rows</dt>
      <dd>{counted(rows, 'row')}</dd>
      <dt>Skipped</dt>
      <dd>
        {skips.length === 0 && 'None'}
        {skips.map(skip => (
          <p key={skip.reason}>
            {skip.reason}: {figure(skip.rows)}
          </p>
        ))}
      </dd>
      <dt>Cost</dt>
      <dd>
        <strong>{most === 0 ? 'Free' : `At most ${counted(most, 'credit')}`}</strong>
        {most < mostCredits && (
          <p className="muted">
            Without a cap it could reach {figure(mostCredits)}. At the cap, paid steps stop and free ones go on.
          </p>
        )}
        {mostCredits > 0 && month.left !== null && (
          <p className="muted">{counted(month.left, 'credit')} left under this month’s cap.</p>
        )}
      </dd>
      <dt>Time</dt>
      <dd>{rows === 0 ? 'None' : aboutWords(estimatedMs).replace('a', 'A')}</dd>
      <dt>Order</dt>
      <dd className="stack">
        <StepOrders orders={orders} />
      </dd>
    </dl>
  );
}

export type BulkDialogProps = {stepIds?: string[]; params?: Record<string, string>; onClose(): void};

/** Confirms a batch of the pack on screen. */
export function BulkDialog({stepIds, params, onClose}: BulkDialogProps): ReactNode {
  const {sheet, bundle, readOnly} = useSheet();
  const {filter, choice} = useRowChoice();
  const [again, setAgain] = useState(false);
  const [typedCap, setTypedCap] = useState<string>();
  const {busy, problem, attempt} = useTask();
  const starting = useWaiting();
  const aim = {sheetId: sheet.id, bundleKey: bundle.key, filter: filter ?? NO_ROWS, stepIds, params, again};
  const gate = useGate();
  const uncapped = useRead(planBatch, filter ? aim : null, gate);
  const full = filter && uncapped.result;
  const cap = typedCap ?? String(full ? usualCap(full) : 0);
  // A cap below a step's price leaves that step out, and with it the rows that have no other.
  const leavesOut =
    !!full?.mostCredits && full.orders.some(({steps}) => steps.some(({credits}) => credits > Number(cap)));
  const capped = useRead(planBatch, leavesOut ? {...aim, cap: Number(cap)} : null, gate);
  const {result, problem: unplanned, loading, share, again: planAgain} = leavesOut ? capped : uncapped;
  const plan = filter && result;
  const barred = readOnly ?? plan?.locked;

  async function start(): Promise<void> {
    const terms = {...aim, cap: Number(cap), seen: plan?.seen};
    await starting.wait(waiting => askServer(startBatch, terms, waiting)).catch(planAgain);
    onClose();
  }

  return (
    <Dialog title={`Fire ${bundle.name} on many rows`} width={580} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(start);
        }}
      >
        {barred && <p className="batch-note">{barred}</p>}
        {!!full?.mostCredits && full.month.left === 0 && (
          <p className="batch-note">
            This month’s cap has been reached, so paid connectors are left out. An owner can raise it under Connectors.
          </p>
        )}
        {choice}
        {plan && <PlanFacts plan={plan} cap={Number(cap)} />}
        {((!plan && !unplanned) || share !== undefined) && <Working share={share}>Counting the rows…</Working>}
        {starting.share !== undefined && <Working share={starting.share}>Starting…</Working>}
        {full && full.mostCredits > 0 && <CapField value={cap} onChange={setTypedCap} />}
        {bundle.packs.some(pack => pack.shape === 'single') && (
          <Choice checked={again} onChange={() => setAgain(!again)}>
            Also fire where it has been tried before
          </Choice>
        )}
        <p className="muted">It pauses itself if the first {PROBE_ROWS} rows fail alike or all come back empty.</p>
        <Problem>{problem ?? unplanned}</Problem>
        <div className="row end">
          <Button onClick={onClose}>Not now</Button>
          <Button look="primary" type="submit" disabled={busy || loading || !plan?.rows || !!barred || !!unplanned}>
            {plan ? `Fire on ${counted(plan.rows, 'row')}` : 'Fire'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
