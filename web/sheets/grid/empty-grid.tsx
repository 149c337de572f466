import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {Button} from '../../core/widgets/button.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {useAddRecord} from './use-record-commands.ts';

export function EmptyGrid(): ReactNode {
  const {sheet, store, readOnly} = useSheet();
  const [, update] = useViewState();
  const size = useStore(store.size);
  const add = useAddRecord();
  if (!useStore(store.loaded) || sheet.status === 'importing') {
    return <p className="muted">Loading records…</p>;
  }
  if (size > 0) {
    return (
      <div className="stack grid-empty">
        <p className="muted">No record matches this filter. It hides {counted(size, 'record')}.</p>
        <Button onClick={() => update({filter: []})}>Show all records</Button>
      </div>
    );
  }
  return (
    <div className="stack grid-empty">
      <p className="muted">
        This sheet has no records.{readOnly === null && ' Paste rows from a spreadsheet, or start with one.'}
      </p>
      {readOnly === null && <Button onClick={() => add()}>Add the first record</Button>}
    </div>
  );
}
