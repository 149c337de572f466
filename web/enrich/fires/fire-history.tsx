import type {ReactNode} from 'react';
import type {Fire} from '../../../zero-schema/schema.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {Chip} from '../../core/widgets/chip.tsx';
import {durationWords} from '../../core/widgets/format.ts';
import {Ago, useNow} from '../../core/widgets/time.tsx';
import {chipLook} from './chip-words.ts';
import {fireLabel} from './no-candidates.tsx';
import type {PackRow} from './pack-row.ts';

export function FireChip({fire}: {fire: Fire}): ReactNode {
  const {status, itemCount: count, cause, httpStatus, retryAt, startedAt, finishedAt} = fire;
  const now = useNow(isLive(status) ? 1000 : null);
  const known = {cause: cause ?? undefined, httpStatus: httpStatus ?? undefined, retryAt: retryAt ?? undefined};
  const {words, tone} = chipLook({status, count, at: startedAt ?? fire.createdAt, ...known}, now);
  return (
    <Chip tone={tone}>
      {words}
      {startedAt && finishedAt && ` · ${durationWords(finishedAt - startedAt)}`}
    </Chip>
  );
}

export function FireHistory({
  at,
  fires,
  onPick,
}: {
  at: PackRow;
  fires: readonly Fire[];
  onPick(fireId: string): void;
}): ReactNode {
  const nameOf = useNameOf();
  if (fires.length === 0) return <p className="muted">Nothing has been fired on this record for {at.pack.name}.</p>;
  return (
    <ol className="stack tight">
      {fires.map(fire => (
        <li key={fire.id} className="row">
          <button type="button" className="link" title="Show its receipt" onClick={() => onPick(fire.id)}>
            {fireLabel(at, fire)}
          </button>
          <span className="muted grow clip">
            {nameOf(fire.requestedBy)}, <Ago time={fire.createdAt} />
          </span>
          <FireChip fire={fire} />
        </li>
      ))}
    </ol>
  );
}
