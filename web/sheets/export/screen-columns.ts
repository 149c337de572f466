import type {ColDef, ColGroupDef} from 'ag-grid-community';
import {useFeatures} from '../../core/shell/feature.tsx';
import {gridColumns} from '../grid/columns.ts';
import type {Line} from '../records/open-sheet.ts';
import {useSheet} from '../records/sheet-context.ts';

const leaves = (each: ColDef<Line> | ColGroupDef<Line>): ColDef<Line>[] =>
  'children' in each ? each.children.flatMap(leaves) : [each];

/** The ids of the sheet's columns that the grid shows, from left to right. Focusing on a pack leaves none out. */
export function useScreenColumns(): string[] {
  const shown = gridColumns(useSheet(), true, useFeatures())
    .flatMap(leaves)
    .filter(({hide}) => !hide);
  const inOrder = [...shown.filter(({pinned}) => pinned), ...shown.filter(({pinned}) => !pinned)];
  return [...new Set<string>(inOrder.flatMap(({context}) => context?.column?.id ?? []))];
}
