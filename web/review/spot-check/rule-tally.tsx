import {type ReactNode, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {SAMPLE_SIZE} from '../../../zero-schema/review/spot-check/sample.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useCellCount} from '../../sheets/records/use-count.ts';
import {SpotCheckDialog} from './spot-check-dialog.tsx';

/** Under the grid: how many cells have been filled, and how many of those nobody has looked at. */
export function RuleTally(): ReactNode {
  const {filled, readOnly} = useSheet();
  const [accepted, byRule] = [useCellCount(filled, 'accepted'), useCellCount(filled, 'by-rule')];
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
