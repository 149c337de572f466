import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {type Batch, countWords, endedRows} from '../../../zero-schema/enrich/batches/batch.ts';
import type {BatchStatus} from '../../../zero-schema/enrich/batches/progress.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip, type Tone} from '../../core/widgets/chip.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {canRetry, RetryDialog} from './retry-dialog.tsx';
import {StepOrders} from './step-orders.tsx';
import {useBatches} from './use-batches.ts';

export const BATCH_STATUSES: Record<BatchStatus, [word: string, tone: Tone]> = {
  running: ['Running', 'blue'],
  paused: ['Paused', 'amber'],
  cancelled: ['Cancelled', 'grey'],
  done: ['Done', 'green'],
};

function Entry({batch, name, onClose}: {batch: Batch; name: string; onClose(): void}): ReactNode {
  const {readOnly} = useSheet();
  const [retrying, setRetrying] = useState(false);
  const {follow} = useBatches();
  function show(): void {
    follow(batch);
    onClose();
  }
  const who = useNameOf()(batch.startedBy);
  const [word, tone] = BATCH_STATUSES[batch.status];
  const unfired = batch.total - endedRows(batch) + batch.skipped;
  return (
    <li className="card padded stack tight">
      <div className="row">
        <strong>{name}</strong>
        <Chip tone={tone}>{word}</Chip>
        <span className="grow muted">
          {batch.via === 'cli' ? 'Command line' : who}, <Ago time={batch.createdAt} />
        </span>
        <Button onClick={show}>Show on the sheet</Button>
        {!readOnly && canRetry(batch) && <Button onClick={() => setRetrying(true)}>Retry…</Button>}
      </div>
      <p>
        {countWords(batch)}
        <span className="muted">
          {unfired > 0 && ` · ${figure(unfired)} not fired`}
          {batch.capped > 0 && ` · ${figure(batch.capped)} held back by a cap`}
          {batch.cap > 0 ? ` · ${figure(batch.spent)} of ${counted(batch.cap, 'credit')}` : ' · free'}
        </span>
      </p>
      <details>
        <summary className="muted">Order</summary>
        <div className="stack">
          <StepOrders orders={batch.orders} />
        </div>
      </details>
      {retrying && <RetryDialog batch={batch} onClose={() => setRetrying(false)} />}
    </li>
  );
}

export function HistoryDialog({onClose}: {onClose(): void}): ReactNode {
  const {history, nameOf} = useBatches();
  return (
    <Dialog title="Fire history" width={640} onClose={onClose}>
      {history.length === 0 && <p>Nobody has fired on many rows of this sheet yet.</p>}
      <ul className="stack batch-list">
        {history.map(batch => (
          <Entry key={batch.id} batch={batch} name={nameOf(batch)} onClose={onClose} />
        ))}
      </ul>
      <p className="muted">
        These are each batch’s own results. On the sheet, its counts leave out rows that were fired again since.
      </p>
    </Dialog>
  );
}
