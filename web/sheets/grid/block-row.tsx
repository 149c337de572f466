import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useStore} from '../../core/widgets/store.ts';
import type {Line} from '../records/open-sheet.ts';
import {useRow, useSheet} from '../records/sheet-context.ts';

export function BlockRow({data}: CustomCellRendererProps<Line>): ReactNode {
  const {sheet, surface, view} = useSheet();
  const row = useRow(data?.recordId);
  const open = useStore(view.open);
  // biome-ignore lint/a11y/useSemanticElements: the grid's rows are divs
  if (data?.kind === 'gap') return <div role="gridcell" tabIndex={-1} />;
  if (!row || open?.recordId !== row.id) return null;
  return (
    // biome-ignore lint/a11y/useSemanticElements: the grid's rows are divs, and this is its one cell
    <div
      className="block"
      role="gridcell"
      tabIndex={-1}
      aria-description={`Results for ${recordName(sheet, row.record)}`}
    >
      <surface.Block row={row} open={open} />
    </div>
  );
}
