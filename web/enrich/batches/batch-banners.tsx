import {retryBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import './batches.css';
import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {aboutWords, type Batch, endedRows, msLeft} from '../../../zero-schema/enrich/batches/batch.ts';
import type {Pause} from '../../../zero-schema/enrich/batches/progress.ts';
import {cancelBatch, pauseBatch, resumeBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {useNow} from '../../core/widgets/time.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {ReceiptView} from '../fires/receipt-view.tsx';
import {canRetry, RetryDialog} from './retry-dialog.tsx';
import {useBatches} from './use-batches.ts';

function Controls({batch}: {batch: Batch}): ReactNode {
  const {act} = useVerbs();
  const isRunning = batch.status === 'running';
  const word = isRunning ? 'Pause' : 'Resume';
  const toggle = (): unknown => act(isRunning ? pauseBatch : resumeBatch, {batchId: batch.id});
  const cancel = (): unknown => act(cancelBatch, {batchId: batch.id});
  const which = `the batch of ${counted(batch.total, 'row')}`;
  useCommands([
    {label: `${word} ${which}`, group: 'Bulk fire', run: toggle},
    {label: `Cancel ${which}`, group: 'Bulk fire', run: cancel},
  ]);
  return (
    <>
      <Button onClick={toggle}>{word}</Button>
      <Button onClick={cancel}>Cancel</Button>
    </>
  );
}

function Cause({batch, pause}: {batch: Batch; pause: Pause}): ReactNode {
  const {readOnly} = useSheet();
  const [open, setOpen] = useState<'receipt' | 'retry'>();
  const close = (): void => setOpen(undefined);
  return (
    <div className="row batch-cause">
      <div className="grow" role="alert">
        <p>{pause.reason}</p>
        <p>{pause.advice}</p>
      </div>
      {pause.fireId && <Button onClick={() => setOpen('receipt')}>Show a receipt</Button>}
      {!readOnly && canRetry(batch) && <Button onClick={() => setOpen('retry')}>Retry these rows…</Button>}
      {open === 'retry' && <RetryDialog batch={batch} onClose={close} />}
      {open === 'receipt' && pause.fireId && (
        <Dialog title="Receipt" width={760} onClose={close}>
          <ReceiptView fireId={pause.fireId} />
        </Dialog>
      )}
    </div>
  );
}

function BatchBanner({batch}: {batch: Batch}): ReactNode {
  const {readOnly, isFocused} = useSheet();
  const {shown, follow, nameOf} = useBatches();
  const isMine = batch.startedBy === useSession().identity.userId;
  const who = useNameOf()(batch.startedBy);
  const {status, pause, total, cap, spent} = batch;
  const isRunning = status === 'running';
  const now = useNow(isRunning ? 1000 : null);
  const isShown = shown?.id === batch.id;
  const name = nameOf(batch);
  const [Doing, doing] = isFocused ? ['Firing', 'firing'] : ['Filling', 'filling'];
  const running = isMine ? `${Doing} ${name}` : `${who} is ${doing} ${name}`;
  const paused = `${isMine ? name : `${who}’s batch of ${name}`} ${pause?.kind === 'asked' ? 'is paused' : 'paused itself'}`;
  return (
    <section className={`banner batch-banner ${isRunning ? '' : 'warn'}`} aria-label={`${who}’s batch of ${name}`}>
      <strong>{isRunning ? running : paused}</strong>
      <progress value={endedRows(batch)} max={total} aria-label="Rows done" />
      <span className="grow">
        {figure(endedRows(batch))} of {counted(total, 'row')}
        {isRunning && ` · ${aboutWords(msLeft(batch, now))} left`}
        {cap > 0 && ` · ${figure(spent)} of ${counted(cap, 'credit')}`}
        {batch.capped > 0 && ` · ${figure(batch.capped)} held back by a cap`}
      </span>
      {!isShown && (isFocused || !isMine) && <Button onClick={() => follow(batch)}>Follow</Button>}
      {(isMine || isShown) && !readOnly && <Controls batch={batch} />}
      {(isMine || isShown) && pause && pause.kind !== 'asked' && <Cause batch={batch} pause={pause} />}
    </section>
  );
}

function OutageBanner({batch}: {batch: Batch}): ReactNode {
  const {readOnly} = useSheet();
  const {act} = useVerbs();
  const [isRetrying, setRetrying] = useState(false);
  const step = batch.orders.flatMap(({steps}) => steps).find(({id}) => id === batch.waitingFor);
  // What can cost something shows its cap first.
  const retry = (): unknown => (batch.cap > 0 ? setRetrying(true) : act(retryBatch, {batchId: batch.id}));
  return (
    <div className="banner warn" role="status">
      <span className="grow">
        <strong>{step?.label ?? 'A service'} is not answering.</strong> {counted(batch.waiting, 'row')} can be tried
        again when it is back.
      </span>
      {!readOnly && batch.status !== 'running' && <Button onClick={retry}>Retry</Button>}
      {isRetrying && <RetryDialog batch={batch} onClose={() => setRetrying(false)} />}
    </div>
  );
}

export function BatchBanners(): ReactNode {
  const {history} = useBatches();
  const [latest] = history;
  return (
    <>
      {history
        .filter(({status}) => status === 'running' || status === 'paused')
        .map(batch => (
          <BatchBanner key={batch.id} batch={batch} />
        ))}
      {latest && latest.waiting > 0 && latest.status !== 'paused' && <OutageBanner batch={latest} />}
    </>
  );
}
