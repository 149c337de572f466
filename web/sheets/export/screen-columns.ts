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
  // The whole table keeps the name in sight, which is no reason to move it in a file.
  const isPinned = ({context}: ColDef<Line>): boolean => context?.column?.pinned;
  const inOrder = [...shown.filter(isPinned), ...shown.filter(each => !isPinned(each))];
  return [...new Set<string>(inOrder.flatMap(({context}) => context?.column?.id ?? []))];
}
