import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {readMonthlySpend, setMonthlyCap} from '../../../zero-schema/enrich/batches/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {useTask} from '../../core/widgets/use-task.ts';

export function MonthlyCap(): ReactNode {
  const isOwner = useSession().identity.role === 'owner';
  const {call} = useVerbs();
  const [saves, setSaves] = useState(0);
  const [typed, setTyped] = useState<string>();
  const {result: month, problem: unread} = useRead(readMonthlySpend, {}, saves);
  const {busy, problem, attempt} = useTask();
  const text = typed ?? String(month?.cap ?? '');

  async function save(): Promise<void> {
    await call(setMonthlyCap, {credits: text === '' ? null : Number(text)});
    setSaves(saves + 1);
  }

  return (
    <section className="card padded stack tight" aria-label="Monthly cap">
      <h2>Monthly cap</h2>
      {month && (
        <p role="status">
          {month.cap === null
            ? `${counted(month.spent, 'credit')} used this month, with no cap.`
            : `${figure(month.spent)} of ${counted(month.cap, 'credit')} used this month.`}{' '}
          <span className="muted">At the cap, paid connectors stop and free ones go on.</span>
        </p>
      )}
      {isOwner && month && (
        <form
          className="row"
          style={{alignItems: 'end'}}
          onSubmit={event => {
            event.preventDefault();
            void attempt(save);
          }}
        >
          <TextField
            label="Credits a month (empty for no cap)"
            type="number"
            min={0}
            value={text}
            onChange={event => setTyped(event.target.value)}
          />
          <Button type="submit" disabled={busy || text === String(month.cap ?? '')}>
            Save cap
          </Button>
        </form>
      )}
      <Problem>{problem ?? unread}</Problem>
    </section>
  );
}
