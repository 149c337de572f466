import type {CellFocusedEvent, GridApi} from 'ag-grid-community';
import {type RefObject, useEffect, useEffectEvent, useRef} from 'react';
import {useSheet} from '../sheet/sheet-context.ts';
import type {Line} from '../sheet/surface.ts';
import {ROW_NUMBER} from './columns.ts';
import {blockLineId} from './use-lines.ts';

export type CursorHandlers = {onCellFocused(event: CellFocusedEvent<Line>): void; onRowDataUpdated(): void};

/** The cursor belongs to a record, and the grid's focus to a row number. This keeps the two together. */
export function useCursor(api: GridApi<Line> | undefined, frame: RefObject<HTMLElement | null>): CursorHandlers {
  const {view} = useSheet();
  const shownBlock = useRef<string>(undefined);

  function focus(recordId: string, columnId: string): number | undefined {
    const rowIndex = api?.getRowNode(recordId)?.rowIndex ?? undefined;
    if (!api || rowIndex === undefined) return undefined;
    api.setFocusedCell(rowIndex, api.getColumn(columnId) ?? ROW_NUMBER);
    return rowIndex;
  }

  function align(): void {
    if (!api || api.isDestroyed()) return;
    const wanted = view.wanted.get();
    const openId = view.open.get()?.recordId;
    const block = openId ? api.getRowNode(blockLineId(openId)) : undefined;
    if (block && shownBlock.current !== openId) api.ensureNodeVisible(block);
    shownBlock.current = block && openId;

    const node = wanted && api.getRowNode(wanted.recordId);
    if (wanted && node) {
      view.wanted.set(null);
      api.ensureNodeVisible(node);
      if (api.getColumn(wanted.columnId)) api.ensureColumnVisible(wanted.columnId);
      const rowIndex = focus(wanted.recordId, wanted.columnId);
      if (wanted.edit && rowIndex !== undefined) api.startEditingCell({rowIndex, colKey: wanted.columnId});
      return;
    }

    const cursor = view.cursor.get();
    const active = document.activeElement;
    const onACell = active === document.body || (frame.current?.contains(active) && !active?.closest('.block'));
    if (!cursor || !onACell || api.getEditingCells().length > 0) return;
    const strayed = api.getFocusedCell()?.rowIndex !== api.getRowNode(cursor.recordId)?.rowIndex;
    if (strayed || active === document.body) focus(cursor.recordId, cursor.columnId);
  }

  const alignNow = useEffectEvent(align);
  // A frame later, so that rows which change in the same step have reached the grid.
  useEffect(() => view.wanted.subscribe(() => view.wanted.get() && requestAnimationFrame(alignNow)), [view]);

  return {
    onRowDataUpdated: align,
    onCellFocused({api: grid, rowIndex, column}) {
      const line = rowIndex === null ? undefined : grid.getDisplayedRowAtIndex(rowIndex)?.data;
      const columnId = typeof column === 'string' ? column : column?.getColId();
      const cursor = view.cursor.get();
      // The event comes late, and may be about a place that the focus has already left.
      if (!line || !columnId || view.wanted.get() || grid.getFocusedCell()?.rowIndex !== rowIndex) return;
      if (cursor?.recordId !== line.recordId || cursor.columnId !== columnId)
        view.cursor.set({recordId: line.recordId, columnId});
    },
  };
}
