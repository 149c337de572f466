import type {ColDef, ColGroupDef} from 'ag-grid-community';
import type {Binding} from '../../zero-schema/packs/binding.ts';
import type {Column} from '../../zero-schema/schema.ts';
import {cellText} from '../../zero-schema/sheets/cell.ts';
import type {OpenSheet} from '../sheet/sheet-context.ts';
import type {Line} from '../sheet/surface.ts';
import type {WebFeature} from '../shell/feature.tsx';
import {type ColumnRole, DataCell} from './data-cell.tsx';
import {CoverageHeader} from './headers.tsx';
import {RowNumber} from './row-number.tsx';

export const ROW_NUMBER = 'row-number';

/** A column of the sheet. Its colId is the column's id. */
export function dataColumn({store, readOnly}: OpenSheet, column: Column, role: ColumnRole = {}): ColDef<Line> {
  const editable = readOnly === null;
  return {
    colId: column.id,
    headerName: column.name,
    initialWidth: column.width ?? (role.targetOf ? 260 : role.isName || role.isWebsite ? 220 : 170),
    editable,
    cellClass: [editable ? 'typing-cell' : '', role.isName ? 'name-cell' : ''].filter(Boolean),
    valueGetter: ({data}) => {
      const row = store.get(data?.recordId);
      return row ? cellText(row.record, column.id) : '';
    },
    cellRenderer: DataCell,
    cellRendererParams: {own: column, role},
    headerComponentParams: role.targetOf ? {innerHeaderComponent: CoverageHeader} : undefined,
  };
}

/** The columns that a pack reads, without any that it also fills. */
export function identityGroup(sheet: OpenSheet, {name, website, others, target}: Binding): ColGroupDef<Line> {
  const columns = [...new Set([name, website, ...others])].flatMap(column =>
    column && column !== target ? column : [],
  );
  return {
    groupId: 'identity',
    headerName: 'Identity',
    children: columns.map(column =>
      dataColumn(sheet, column, {isName: column === name, isWebsite: column === website}),
    ),
  };
}

export function gridColumns(
  sheet: OpenSheet,
  allColumns: boolean,
  features: readonly WebFeature[],
): (ColDef<Line> | ColGroupDef<Line>)[] {
  const groups = sheet.surface.columns(sheet);
  const taken = new Set(groups.flatMap(group => group.children.map(child => ('colId' in child ? child.colId : ''))));
  const others = allColumns ? sheet.columns.filter(column => !taken.has(column.id) && !column.hidden) : [];
  const otherGroup = {
    groupId: 'others',
    headerName: 'Other columns',
    children: others.map(column => dataColumn(sheet, column)),
  };
  const number: ColDef<Line> = {
    colId: ROW_NUMBER,
    headerName: '#',
    width: Math.max(44, 20 + 8 * String(sheet.sheet.importTotal).length),
    pinned: 'left',
    resizable: false,
    cellClass: 'number-cell',
    cellRenderer: RowNumber,
  };
  // The other columns stand beside the identity, where they help to tell what a record is.
  const [first, ...rest] = groups;
  return [
    number,
    ...[first ?? [], otherGroup, rest].flat().filter(group => group.children.length > 0),
    ...features.flatMap(feature => feature.gridColumns?.(sheet, allColumns) ?? []),
  ];
}
