import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {SAMPLE_SIZE} from '../../../zero-schema/review/spot-check/sample.ts';
import type {CellSource} from '../../../zero-schema/sheets/records/cell.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {isByRule, useCellCount} from '../../sheets/records/use-cell-count.ts';
import {SpotCheckDialog} from './spot-check-dialog.tsx';

const isAccepted = (source: CellSource | undefined): boolean => source?.kind === 'accepted';

/** Under the grid: how many cells have been filled, and how many of those nobody has looked at. */
export function RuleTally(): ReactNode {
  const {filled, readOnly} = useSheet();
  const [accepted, byRule] = [useCellCount(filled, isAccepted), useCellCount(filled, isByRule)];
  const [isOpen, setOpen] = useState(false);
  const label = `Spot-check ${Math.min(SAMPLE_SIZE, byRule || SAMPLE_SIZE)}`;
  const disabled = byRule === 0 || readOnly !== null;
  useCommands([{label: `${label} accepted by rule`, group: 'Review queue', disabled, run: () => setOpen(true)}]);
  return (
    <>
      {accepted > 0 && (
        <span className="muted">
          {counted(accepted, 'cell')} filled{byRule > 0 && `, ${figure(byRule)} by rule and unchecked`}
        </span>
      )}
      {!disabled && (
        <button type="button" className="chip amber" onClick={() => setOpen(true)}>
          {label}
        </button>
      )}
      {isOpen && <SpotCheckDialog onClose={() => setOpen(false)} />}
    </>
  );
}
