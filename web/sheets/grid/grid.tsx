import './grid.css';
import {
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  type ColDef,
  ColumnApiModule,
  EventApiModule,
  type GetRowIdParams,
  type IRowNode,
  type IsFullWidthRowParams,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
} from 'ag-grid-community';
import {AgGridReact} from 'ag-grid-react';
import {type ReactNode, useCallback, useMemo, useState} from 'react';
import {useFeatures} from '../../core/shell/feature.tsx';
import {afterPaint} from '../../core/widgets/after-paint.ts';
import type {Line} from '../records/open-sheet.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {BlockRow} from './block-row.tsx';
import {gridColumns} from './columns.ts';
import {EmptyGrid} from './empty-grid.tsx';
import {createGridParts, GridContext, type GridParts} from './grid-context.ts';
import {GridControls} from './grid-controls.tsx';
import {GridFoot} from './grid-foot.tsx';
import {gridTheme, ROW_HEIGHT} from './theme.ts';

const MODULES = [
  CellStyleModule,
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  EventApiModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
];

const DEFAULT_GROUP = {marryChildren: true};

const defaultColumn = ({ranges}: GridParts): ColDef<Line> => ({
  sortable: false,
  cellDataType: false,
  suppressMovable: true,
  lockPinned: true,
  // A cell reads its own text from the store, so to the grid its value is its record: it is drawn again for another.
  valueGetter: ({data}) => data?.recordId,
  cellClassRules: {
    'in-range': ({data, column}) => !!data && ranges.includes({recordId: data.recordId, columnId: column.getColId()}),
  },
  // Keys on cells are commands, and keys in a block belong to its own controls.
  suppressKeyboardEvent: () => true,
});

const rowId = ({data}: GetRowIdParams<Line>): string => data.id;
const recordOf = ({data}: IRowNode<Line>): string => (data?.kind === 'record' ? data.recordId : '');
const isFullWidth = ({rowNode}: IsFullWidthRowParams<Line>): boolean => rowNode.data?.kind !== 'record';

export function Grid(): ReactNode {
  const sheet = useSheet();
  const [{allColumns}] = useViewState();
  const features = useFeatures();
  const [parts] = useState(() => createGridParts(sheet.view));
  const [firstLines] = useState(() => parts.layout.window.firstLines());
  const [ready, setReady] = useState(false);
  const holdFrame = useCallback(
    (frame: HTMLElement | null) => {
      parts.layout.window.frame = frame;
    },
    [parts],
  );
  return (
    <GridContext value={parts}>
      <div className="grid" ref={holdFrame}>
        <AgGridReact<Line>
          modules={MODULES}
          theme={gridTheme}
          rowData={firstLines}
          columnDefs={useMemo(() => gridColumns(sheet, allColumns, features), [sheet, allColumns, features])}
          defaultColDef={useMemo(() => defaultColumn(parts), [parts])}
          defaultColGroupDef={DEFAULT_GROUP}
          getRowId={rowId}
          getBusinessKeyForNode={recordOf}
          rowHeight={ROW_HEIGHT}
          isFullWidthRow={isFullWidth}
          rowBuffer={3}
          fullWidthCellRenderer={BlockRow}
          noRowsOverlayComponent={EmptyGrid}
          headerHeight={sheet.isFocused ? 32 : 42}
          groupHeaderHeight={24}
          animateRows={false}
          suppressColumnMoveAnimation
          suppressDragLeaveHidesColumns
          suppressScrollOnNewData
          onFirstDataRendered={() => afterPaint(() => sheet.store.drawn.set(true))}
          onGridReady={({api}) => {
            parts.layout.window.api = api;
            setReady(true);
          }}
        />
        {ready && <GridControls />}
      </div>
      <GridFoot />
    </GridContext>
  );
}
