import type {ReactNode} from 'react';
import {isLive} from '../../zero-schema/fires/pulse-state.ts';
import type {Fire} from '../../zero-schema/schema.ts';
import {useNameOf} from '../members/use-members.ts';
import {Chip} from '../ui/chip.tsx';
import {durationWords} from '../ui/format.ts';
import {Ago, useNow} from '../ui/time.tsx';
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
