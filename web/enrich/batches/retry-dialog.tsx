import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {retryBatch} from '../../../zero-schema/enrich/batches/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {CapField} from './cap-field.tsx';

export const canRetry = ({recordId, status, errors, capped, pause}: Batch): boolean =>
  recordId === null && status !== 'running' && (errors > 0 || capped > 0 || pause?.kind === 'empty');

export function RetryDialog({batch, onClose}: {batch: Batch; onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [cap, setCap] = useState(String(batch.cap));
  const isPaid = batch.orders.some(({steps}) => steps.some(({credits}) => credits > 0));
  const wereEmpty = batch.pause?.kind === 'empty';
  return (
    <Dialog title={wereEmpty ? 'Try the first rows again' : 'Retry the failures'} onClose={onClose}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(() => call(retryBatch, {batchId: batch.id, cap: Number(cap)}).then(onClose));
        }}
      >
        {wereEmpty && <p>The {counted(batch.nothing, 'empty row')} will be fired again, with the pack as it is now.</p>}
        {batch.errors > 0 && (
          <p>
            The steps that failed on {counted(batch.errors, 'row')} will be fired again, with the pack as it is now.
          </p>
        )}
        {batch.capped > 0 && <p>A cap held back {counted(batch.capped, 'row')}, which will go on if there is room.</p>}
        {batch.status === 'paused' && <p>The rest of the batch then resumes.</p>}
        {isPaid && (
          <>
            <CapField value={cap} onChange={setCap} />
            <p className="muted">
              The cap is for the whole batch, which has spent {figure(batch.spent)} so far. A paid request of unknown
              fate is not sent again.
            </p>
          </>
        )}
        <Problem>{problem}</Problem>
        <div className="row end">
          <Button onClick={onClose}>Not now</Button>
          <Button look="primary" type="submit" disabled={busy}>
            Retry
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
