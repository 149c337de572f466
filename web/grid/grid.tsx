import './grid.css';
import {
  CellStyleModule,
  ClientSideRowModelModule,
  type ColDef,
  ColumnApiModule,
  CustomEditorModule,
  type GetRowIdParams,
  type GridApi,
  type IsFullWidthRowParams,
  RenderApiModule,
  RowApiModule,
  type RowHeightParams,
  ScrollApiModule,
  TextEditorModule,
} from 'ag-grid-community';
import {AgGridReact} from 'ag-grid-react';
import {type ReactNode, useCallback, useMemo, useRef, useState} from 'react';
import {setCell} from '../../zero-schema/sheets/verbs.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import type {Line} from '../sheet/surface.ts';
import {useViewState} from '../sheet/view-state.ts';
import {useFeatures} from '../shell/feature.tsx';
import {useVerbs} from '../sync/use-verbs.ts';
import {complain} from '../ui/toasts.tsx';
import {BlockRow} from './block-row.tsx';
import {gridColumns} from './columns.ts';
import {EmptyGrid} from './empty-grid.tsx';
import {gridTheme, ROW_HEIGHT} from './theme.ts';
import {useCursor} from './use-cursor.ts';
import {useLines} from './use-lines.ts';

const MODULES = [
  CellStyleModule,
  ClientSideRowModelModule,
  ColumnApiModule,
  CustomEditorModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  TextEditorModule,
];

const DEFAULT_COLUMN: ColDef<Line> = {
  sortable: false,
  cellDataType: false,
  // Inside the block, keys belong to its own controls. From the block's row, Tab goes into them.
  suppressKeyboardEvent: ({event, data}) =>
    data?.isBlock === true &&
    (event.key === 'Tab' || (event.target instanceof Element && !!event.target.closest('.block'))),
};

const rowId = ({data}: GetRowIdParams<Line>): string => data.id;
const isBlock = ({rowNode}: IsFullWidthRowParams<Line>): boolean => rowNode.data?.isBlock === true;

export function Grid(): ReactNode {
  const sheet = useSheet();
  const [{allColumns}] = useViewState();
  const {act} = useVerbs();
  const features = useFeatures();
  const [api, setApi] = useState<GridApi<Line>>();
  const frame = useRef<HTMLDivElement>(null);
  const {blockHeight} = sheet.surface;
  return (
    <div className="grid" ref={frame}>
      <AgGridReact<Line>
        {...useCursor(api, frame)}
        modules={MODULES}
        theme={gridTheme}
        rowData={useLines()}
        columnDefs={useMemo(() => gridColumns(sheet, allColumns, features), [sheet, allColumns, features])}
        defaultColDef={DEFAULT_COLUMN}
        getRowId={rowId}
        getRowHeight={useCallback(
          ({data}: RowHeightParams<Line>) => (data?.isBlock ? blockHeight : ROW_HEIGHT),
          [blockHeight],
        )}
        rowHeight={ROW_HEIGHT}
        isFullWidthRow={isBlock}
        fullWidthCellRenderer={BlockRow}
        noRowsOverlayComponent={EmptyGrid}
        headerHeight={32}
        groupHeaderHeight={24}
        animateRows={false}
        valueCache={false}
        readOnlyEdit
        suppressMovableColumns
        suppressScrollOnNewData
        enterNavigatesVerticallyAfterEdit
        stopEditingWhenCellsLoseFocus
        onGridReady={event => setApi(event.api)}
        onCellEditRequest={({data, column, newValue}) =>
          act(setCell, {recordId: data.recordId, columnId: column.getColId(), text: String(newValue ?? '')})
        }
        onCellDoubleClicked={({colDef}) => colDef.valueGetter && sheet.readOnly && complain(sheet.readOnly)}
        onCellKeyDown={({event}) => {
          if (!(event instanceof KeyboardEvent && event.target instanceof Element)) return;
          const pressed =
            (event.key === 'Enter' || event.key === ' ') && event.target.matches('.ag-cell:not(.typing-cell)');
          if (pressed) event.target.querySelector('button')?.click();
        }}
      />
    </div>
  );
}
