import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {useSelected} from '../../core/widgets/store.ts';
import type {Line} from '../records/open-sheet.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';

export function RowNumber({data}: CustomCellRendererProps<Line>): ReactNode {
  const {view} = useSheet();
  const recordId = data?.recordId ?? '';
  const isOpen = useSelected(view.open, open => open?.recordId === recordId);
  const isHeld = useSelected(view.held, held => held.ids.includes(recordId));
  const {layout} = useGrid();
  const number = useSelected(layout.window.places, places => (places.get(recordId) ?? -1) + 1);
  return (
    <button
      type="button"
      className={`row-number ${isHeld ? 'held' : ''}`}
      tabIndex={-1}
      aria-expanded={isOpen}
      aria-label={`Row ${number}`}
      title={isHeld ? 'This row no longer matches the filter' : undefined}
      onClick={() => view.open.set(isOpen ? null : {recordId})}
    >
      {isOpen ? '▾' : number}
    </button>
  );
}
