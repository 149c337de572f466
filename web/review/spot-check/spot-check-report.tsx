import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {likelyShare} from '../../../zero-schema/review/spot-check/sample.ts';
import {sampleByRule, takeBackByRule} from '../../../zero-schema/review/spot-check/verbs.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {unsaved, useVerbs} from '../../core/sync/use-verbs.ts';
import {Button, once} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSelected} from '../../core/widgets/store.ts';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

type ReportProps = {where: {sheetId: string; columnId?: string}; verdicts: readonly boolean[]; onClose(): void};

/** How the sample went, and the offer to take back what is still unchecked. */
export function SpotCheckReport({where, verdicts, onClose}: ReportProps): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const isSaved = useSelected(unsaved, count => count === 0);
  const {result: rest, problem: unread, again} = useRead(sampleByRule, isSaved ? {...where, count: 0} : null);
  const right = verdicts.filter(Boolean).length;
  const [least, most] = likelyShare(right, verdicts.length);
  async function takeBack(seen: string): Promise<void> {
    const {values} = await call(takeBackByRule, {...where, seen}).catch(again);
    tell(`Taking back ${counted(values, 'value')} as suggestions. Undo brings them back.`);
    onClose();
  }
  return (
    <>
      <h3 role="status">{verdicts.length > 0 ? `${right} of ${verdicts.length} were right` : 'None was judged'}</h3>
      <p className="muted">The right ones now count as checked by you, and the wrong ones are discarded.</p>
      {rest && rest.total > 0 && (
        <p>
          {counted(rest.total, 'value is', 'values are')} still unchecked.{' '}
          {verdicts.length > 0 && `Going by this sample, between ${least}% and ${most}% of them are right.`}
        </p>
      )}
      <Problem>{problem ?? unread}</Problem>
      <div className="row end">
        {rest && rest.total > 0 && (
          <Button disabled={busy} onClick={once(() => attempt(() => takeBack(rest.seen)))}>
            Take back {counted(rest.total, 'value')}
          </Button>
        )}
        <Button look="primary" onClick={onClose}>
          {rest?.total ? 'Keep them' : 'Done'}
        </Button>
      </div>
    </>
  );
}
