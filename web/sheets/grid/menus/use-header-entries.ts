import type {Column} from '../../../../zero-schema/schema.ts';
import {deleteColumn, moveColumn, updateColumn} from '../../../../zero-schema/sheets/editing/verbs.ts';
import {setIdentity} from '../../../../zero-schema/sheets/versions/verbs.ts';
import {useFeatures} from '../../../core/shell/feature.tsx';
import {useVerbs} from '../../../core/sync/use-verbs.ts';
import {tell} from '../../../core/widgets/toasts.tsx';
import {columnDialog} from '../../editing/column-dialog.tsx';
import {columnAfter} from '../../editing/column-order.ts';
import {openColumnFilter} from '../../filters/open-filter.ts';
import {useSheet} from '../../records/sheet-context.ts';
import {useViewState} from '../../records/view-state.ts';
import {useGrid} from '../grid-context.ts';
import type {MenuEntry} from './command-items.tsx';

declare module '../../../core/shell/feature.tsx' {
  interface WebFeature {
    /** More entries for a column's menu, for those who can change the sheet. */
    columnEntries?(column: Column): MenuEntry[];
  }
}

export function useHeaderEntries(columnId: string): MenuEntry[][] {
  const {sheet, columns, readOnly, isFocused} = useSheet();
  const {layout} = useGrid();
  const [{sort}, update] = useViewState();
  const {act} = useVerbs();
  const features = useFeatures();
  const column = columns.find(({id}) => id === columnId);
  if (!column) return [];

  const unlessThis = (id: string | null): string | null =>
    columns.find(other => other.id === id && other !== column)?.id ?? null;
  const otherRoles = {
    sheetId: sheet.id,
    nameColumnId: unlessThis(sheet.nameColumnId),
    websiteColumnId: unlessThis(sheet.websiteColumnId),
  };
  const groupOf = (id: string) => layout.api?.getColumn(id)?.getOriginalParent();
  const isPinned = (id: string) => layout.api?.getColumn(id)?.isPinned();
  const siblings = layout
    .dataColumns()
    .filter(({id}) => groupOf(id) === groupOf(columnId) && isPinned(id) === isPinned(columnId));
  const at = siblings.findIndex(({id}) => id === columnId);
  const [left, right] = [siblings[at - 1], siblings[at + 1]];
  const otherKeys = sort.filter(key => key.columnId !== columnId);
  const sortBy =
    (descending: boolean, after = sort.slice(0, 0)) =>
    () =>
      update({sort: [...after, {columnId, descending}]});
  const edits = (...entries: (MenuEntry | false)[]): MenuEntry[] =>
    readOnly ? [] : entries.filter(entry => entry !== false);
  const moveBefore = (beforeColumnId: string | undefined) => act(moveColumn, {columnId, beforeColumnId});
  const told = async (done: Promise<unknown>, words: string) => (await done) !== undefined && tell(words);

  return [
    [
      {label: 'Sort ascending', run: sortBy(false), runsBeforeClosing: true},
      {label: 'Sort descending', run: sortBy(true), runsBeforeClosing: true},
      ...(otherKeys.length > 0
        ? [{label: 'Then sort by this', run: sortBy(false, otherKeys), runsBeforeClosing: true}]
        : []),
      ...(otherKeys.length < sort.length
        ? [{label: 'Stop sorting by this', run: () => update({sort: otherKeys}), runsBeforeClosing: true}]
        : []),
      {label: 'Filter…', run: () => openColumnFilter(columnId)},
    ],
    edits(
      {label: 'Rename or change type…', run: () => columnDialog.set({column})},
      ...features.flatMap(feature => feature.columnEntries?.(column) ?? []),
      {label: 'Add a column to the left…', run: () => columnDialog.set({beforeColumnId: columnId})},
      {
        label: 'Add a column to the right…',
        run: () => columnDialog.set({beforeColumnId: columnAfter(columns, columnId)?.id}),
      },
      sheet.nameColumnId !== columnId && {
        label: 'Use as the name',
        run: () => act(setIdentity, {...otherRoles, nameColumnId: columnId}),
      },
      sheet.websiteColumnId !== columnId && {
        label: 'Use as the website',
        run: () => act(setIdentity, {...otherRoles, websiteColumnId: columnId}),
      },
    ),
    edits(
      {label: 'Move left', disabled: !left, run: () => moveBefore(left?.id)},
      {label: 'Move right', disabled: !right, run: () => moveBefore(columnAfter(columns, right?.id, columnId)?.id)},
      (isFocused || sheet.nameColumnId !== columnId) && {
        label: column.pinned ? 'Unpin' : 'Pin to the left',
        run: () => act(updateColumn, {columnId, pinned: !column.pinned}),
      },
      {
        label: 'Hide',
        run: () => told(act(updateColumn, {columnId, hidden: true}), `Hid ${column.name}. Columns shows it again.`),
      },
    ),
    edits({
      label: 'Delete column',
      run: () =>
        told(act(deleteColumn, {columnId}), `Deleted ${column.name}. Undo brings it back, and so does the Archive.`),
    }),
  ];
}
