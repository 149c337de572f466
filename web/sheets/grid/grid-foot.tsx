import {Plus} from 'lucide-react';
import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {Slot} from '../../core/shell/feature.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';
import {useAddRecord} from './use-record-commands.ts';

export function GridFoot(): ReactNode {
  const {readOnly} = useSheet();
  const span = useStore(useGrid().ranges.span);
  const add = useAddRecord();
  useCommands([{label: 'Add a record at the end', group: 'Records', disabled: readOnly !== null, run: () => add()}]);
  return (
    <div className="grid-foot row" tabIndex={-1}>
      {readOnly === null && (
        <button type="button" className="link row" onClick={() => add()}>
          <Plus size={13} /> New record
        </button>
      )}
      <span className="grow" />
      <Slot name="sheetFoot" />
      <span className="muted" aria-live="polite">
        {span && `${counted(span.bottom - span.top + 1, 'row')} × ${counted(span.columnIds.length, 'column')} selected`}
      </span>
    </div>
  );
}
