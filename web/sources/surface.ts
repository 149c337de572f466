import type {ColDef, ColGroupDef} from 'ag-grid-community';
import {type Field, fieldColumnId, isTypedField} from '../../zero-schema/sources/fields.ts';
import {dataColumn} from '../sheets/grid/columns.ts';
import type {Line, OpenSheet, Surface} from '../sheets/records/open-sheet.ts';
import {ConfidenceCell, FetchedCell, GateCell, OriginCell, SensitivityCell} from './cells.tsx';
import {SourceBlock} from './source-block.tsx';
import {SourceCommands} from './source-commands.ts';
import {PoolFilters} from './toolbar.tsx';

const NOT_TYPED: ColDef<Line> = {editable: false, cellClass: []};

const LOOKS: Record<Field, [width: number, look?: ColDef<Line>]> = {
  verdict: [176, {cellRenderer: GateCell, cellRendererParams: {part: 'verdict'}}],
  status: [130, {cellRenderer: GateCell, cellRendererParams: {part: 'status'}}],
  confidence: [126, {cellRenderer: ConfidenceCell}],
  title: [250, {cellRenderer: FetchedCell, cellRendererParams: {field: 'title'}}],
  claimed: [210],
  url: [200],
  sections: [120],
  rank: [84],
  sensitivity: [122, {...NOT_TYPED, cellRenderer: SensitivityCell}],
  note: [200],
  origin: [120, {cellRenderer: OriginCell}],
  publisher: [180, {cellRenderer: FetchedCell, cellRendererParams: {field: 'publisher'}}],
  published: [110, {cellRenderer: FetchedCell, cellRendererParams: {field: 'published'}}],
  reason: [360],
};

const GROUPS: Record<string, Field[]> = {
  Gate: ['verdict', 'status'],
  Source: ['title', 'claimed', 'url'],
  Curation: ['sections', 'rank', 'sensitivity', 'note'],
  Provenance: ['confidence', 'origin', 'publisher', 'published', 'reason'],
};

function fieldColumn(sheet: OpenSheet, field: Field): ColDef<Line>[] {
  const column = sheet.columns.find(({id}) => id === fieldColumnId(sheet.sheet.id, field));
  if (!column || column.hidden) return [];
  const [width, look] = LOOKS[field];
  const plain = dataColumn(sheet, {...column, width: column.width ?? width}, {isName: field === 'title'});
  return [{...plain, ...(!isTypedField(field) && NOT_TYPED), ...look}];
}

const columns = (sheet: OpenSheet): ColGroupDef<Line>[] =>
  Object.entries(GROUPS).map(([headerName, fields]) => ({
    groupId: headerName,
    headerName,
    children: fields.flatMap(field => fieldColumn(sheet, field)),
  }));

export const poolSurface: Surface = {
  fits: sheet => sheet.kind === 'sources',
  columns,
  Block: SourceBlock,
  blockHeight: 340,
  Commands: SourceCommands,
  Toolbar: PoolFilters,
  hints: [
    ['J K', 'move'],
    ['A', 'add to corpus'],
    ['X', 'reject'],
    ['V', 'check again'],
    ['S', 'search'],
    ['R', 'receipt'],
    ['Alt ↑ ↓', 'rank'],
    ['Ctrl Z', 'undo'],
  ],
};
