import type {ReactNode} from 'react';
import {stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {isFailure, isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import type {PackRow} from './pack-row.ts';

export function fireLabel({pack}: Pick<PackRow, 'pack'>, fire: Pick<Fire, 'stepId'>): string {
  const step = pack.steps.find(({id}) => id === fire.stepId);
  return step ? stepLabel(step) : fire.stepId;
}

/** Says why the list is empty, so that a failure is never mistaken for "nothing there". */
export function NoCandidates({at, fire, busy}: {at: PackRow; fire: Fire | undefined; busy: boolean}): ReactNode {
  if (busy || isLive(fire?.status)) return <p className="muted">Looking…</p>;
  if (!fire) return <p className="muted">Nothing has been looked up for this record yet. F looks now.</p>;
  const failed = isFailure(fire.status);
  return (
    <>
      <strong className={failed ? 'problem' : undefined}>
        {fireLabel(at, fire)}{' '}
        {failed ? 'could not look' : fire.status === 'cancelled' ? 'was cancelled' : 'found nothing'}
      </strong>
      <p>{fire.reason}</p>
      {fire.advice && <p className="muted">{fire.advice}</p>}
    </>
  );
}
