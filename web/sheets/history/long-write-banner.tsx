import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {queries} from '../../../zero-schema/queries.ts';
import {stopWrite} from '../../../zero-schema/sheets/history/verbs.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../records/sheet-context.ts';

/** The large changes that are being written to the open sheet, or are waiting their turn. */
export function LongWriteBanner(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const {userId, role} = useSession().identity;
  const {act} = useVerbs();
  const nameOf = useNameOf();
  const [writes] = useQuery(queries.history.longWrites({sheetId: sheet.id}));
  async function stop(writeId: string): Promise<void> {
    const result = await act(stopWrite, {writeId});
    if (result) tell(`Stopped. What it wrote ${result.finished ? 'has been' : 'is being'} taken back.`);
  }
  return writes.map(({id, label, actorId, canStop, done, total}) => (
    <div key={id} className="banner" role="status">
      <progress value={total ? done : undefined} max={total ?? undefined} aria-label={label} />
      <span className="grow">
        {label}
        {actorId !== userId && `, for ${nameOf(actorId)}`}:{' '}
        {total === null ? 'waiting for its turn' : `${figure(done)} of ${figure(total)}`}
      </span>
      {canStop && !readOnly && (actorId === userId || role === 'owner') && (
        <Button onClick={() => stop(id)}>Stop and take back</Button>
      )}
    </div>
  ));
}
