import type {ReactNode} from 'react';
import {stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {costWords} from '../../core/widgets/format.ts';
import {showsConnectors} from '../../sheets/records/in-hand.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import type {PackRow} from './pack-row.ts';
import {useRowActions} from './use-row-actions.ts';

/** A click on a chip that has fired only shows its results, so spending again takes this second click. */
export function FireAgain({at, fire: last}: {at: PackRow; fire: Fire | undefined}): ReactNode {
  const sheet = useSheet();
  const {view, readOnly} = sheet;
  const {fire} = useRowActions();
  const step = at.pack.steps.find(({id}) => id === last?.stepId);
  if (!step || readOnly || isLive(at.state.chips[step.id]?.status)) return null;
  return (
    <button
      type="button"
      className="chip outline"
      onClick={() => {
        view.goTo(at.row.id);
        fire(at, step);
      }}
    >
      {showsConnectors(sheet) ? 'Fire' : 'Try'} {stepLabel(step)} again, {costWords(stepCredits(step))}
    </button>
  );
}
