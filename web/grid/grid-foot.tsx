import {Plus} from 'lucide-react';
import type {ReactNode} from 'react';
import {counted} from '../../zero-schema/words.ts';
import {useCommands} from '../commands/commands.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {Slot} from '../shell/feature.tsx';
import {useStore} from '../ui/store.ts';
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
