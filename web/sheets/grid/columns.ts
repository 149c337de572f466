import type {ColDef, ColGroupDef} from 'ag-grid-community';
import {MAX_RECORDS} from '../../../zero-schema/core/limits.ts';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Binding} from '../../../zero-schema/sheets/targets/binding.ts';
import type {WebFeature} from '../../core/shell/feature.tsx';
import type {Line, OpenSheet} from '../records/open-sheet.ts';
import {type ColumnRole, DataCell} from './data-cell.tsx';
import {DataHeader} from './headers.tsx';
import {ROW_NUMBER} from './layout.ts';
import {RowNumber} from './row-number.tsx';

/** A column of the sheet. Its colId is the column's id. */
export function dataColumn({readOnly}: OpenSheet, column: Column, role: ColumnRole = {}): ColDef<Line> {
  return {
    colId: column.id,
    headerName: column.name,
    context: {column},
    width: column.width ?? undefined,
    initialWidth: role.targetOf ? 260 : role.isName || role.isWebsite ? 220 : 170,
    minWidth: 40,
    maxWidth: 2000,
    hide: column.hidden,
    pinned: column.pinned ? 'left' : null,
    suppressMovable: readOnly !== null || role.targetOf !== undefined,
    cellClass: role.isName ? 'name-cell' : undefined,
    cellRenderer: DataCell,
    cellRendererParams: {own: column, role},
    headerComponentParams: {innerHeaderComponent: DataHeader, innerHeaderComponentParams: {counted: !!role.targetOf}},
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

const idOf = (child: ColDef<Line> | ColGroupDef<Line>): string => ('colId' in child && child.colId) || '';

/** The surface's first group with the sheet's other columns, in the sheet's order, where they help to tell what a record is. */
function leadingGroups(sheet: OpenSheet, first: ColGroupDef<Line> | undefined, others: Column[]): ColGroupDef<Line>[] {
  const added = others.map(column => dataColumn(sheet, column));
  const places = new Map(sheet.columns.map(column => [column.id, column.position]));
  if (!first?.children.every(child => places.has(idOf(child)))) {
    return [first ?? [], {groupId: 'others', headerName: 'Other columns', children: added}].flat();
  }
  const children = [...first.children, ...added].sort(
    (a, b) => (places.get(idOf(a)) ?? 0) - (places.get(idOf(b)) ?? 0),
  );
  const headerName = added.length > 0 && first.headerName ? `${first.headerName} and other columns` : first.headerName;
  return [{...first, headerName, children}];
}

export function gridColumns(
  sheet: OpenSheet,
  allColumns: boolean,
  features: readonly WebFeature[],
): (ColDef<Line> | ColGroupDef<Line>)[] {
  const groups = sheet.surface.columns(sheet);
  const taken = new Set(groups.flatMap(group => group.children.map(idOf)));
  const others = sheet.columns.filter(
    column => !taken.has(column.id) && !column.hidden && (allColumns || column.pinned),
  );
  // The total is unknown only while a long file is still being read.
  const rowCount = sheet.sheet.importTotal || (sheet.sheet.status === 'importing' ? MAX_RECORDS - 1 : 0);
  const number: ColDef<Line> = {
    colId: ROW_NUMBER,
    headerName: '#',
    width: Math.max(44, 20 + 8 * String(rowCount).length),
    pinned: 'left',
    lockPosition: 'left',
    resizable: false,
    cellClass: 'number-cell',
    cellRenderer: RowNumber,
  };
  const [first, ...rest] = groups;
  return [
    number,
    ...(sheet.isFocused
      ? [...leadingGroups(sheet, first, others), ...rest].filter(group => group.children.length > 0)
      : groups.flatMap(group => group.children)),
    ...features.flatMap(feature => feature.gridColumns?.(sheet, allColumns) ?? []),
  ];
}
