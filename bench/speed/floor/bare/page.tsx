import {Zero} from '@rocicorp/zero';
import {
  ClientSideRowModelApiModule,
  ClientSideRowModelModule,
  type ColDef,
  type GridApi,
  RenderApiModule,
  TextEditorModule,
} from 'ag-grid-community';
import {AgGridReact} from 'ag-grid-react';
import {createRoot} from 'react-dom/client';
import {mutators, type PackStates, queries, schema} from './schema.ts';

type Row = {id: string; cells: Record<string, string>};

const MODULES = [ClientSideRowModelModule, ClientSideRowModelApiModule, RenderApiModule, TextEditorModule];
const params = new URLSearchParams(location.search);
const sheet = params.get('sheet') ?? '';
const zero = new Zero({
  schema,
  mutators,
  context: undefined,
  userID: 'floor',
  cacheURL: params.get('zero'),
});

const shown = new Map<string, Row>();
let states = new Map<string, PackStates>();

/** Zero keeps unchanged rows identical by reference, so the grid is given only the others. */
function show(api: GridApi<Row>, rows: readonly Row[]): void {
  const changed = rows.filter(row => shown.get(row.id) !== row);
  const {add, update} = Object.groupBy(changed, row => (shown.has(row.id) ? 'update' : 'add'));
  for (const row of changed) shown.set(row.id, row);
  if (changed.length > 0) api.applyTransaction({add, update});
}

function loadTheRest(api: GridApi<Row>): void {
  const complete = new Set<string>();
  const report = (part: string, result: string): void => {
    if (result === 'complete') complete.add(part);
    if (complete.size === 2) document.body.dataset.loaded = String(shown.size);
  };
  zero.materialize(queries.records(sheet)).addListener((rows, result) => {
    show(api, rows);
    report('records', result);
  });
  zero.materialize(queries.states(sheet)).addListener((rows, result) => {
    states = new Map(rows.map(row => [row.id, row.packs as PackStates]));
    api.refreshCells({columns: ['states']});
    report('states', result);
  });
}

function loadFirstScreen(api: GridApi<Row>): void {
  const first = zero.materialize(queries.first(sheet));
  first.addListener((rows, result) => {
    show(api, rows);
    if (result !== 'complete' || params.get('loads') !== 'all') return;
    setTimeout(() => {
      first.destroy();
      loadTheRest(api);
    });
  });
}

const dataColumns = (params.get('columns') ?? '')
  .split(',')
  .map(
    (colId): ColDef<Row> => ({colId, headerName: colId, editable: true, valueGetter: ({data}) => data?.cells[colId]}),
  );
const statesColumn: ColDef<Row> = {
  colId: 'states',
  valueGetter: ({data}) =>
    Object.values(states.get(data?.id ?? '') ?? {})
      .map(({counts}) => `${counts.pending} pending`)
      .join(', '),
};

createRoot(document.getElementById('root') ?? document.body).render(
  <AgGridReact<Row>
    modules={MODULES}
    columnDefs={dataColumns.toSpliced(2, 0, statesColumn)}
    defaultColDef={{cellDataType: false}}
    rowData={[]}
    rowHeight={32}
    animateRows={false}
    getRowId={({data}) => data.id}
    getBusinessKeyForNode={({id}) => id ?? ''}
    readOnlyEdit
    onCellEditRequest={({data, column, newValue}) =>
      zero.mutate(mutators.setCell({id: data.id, column: column.getColId(), text: newValue}))
    }
    onGridReady={({api}) => loadFirstScreen(api)}
  />,
);
