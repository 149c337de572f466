import {useEffect} from 'react';
import type {Cursor} from '../records/row-view.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';
import {ROW_NUMBER} from './layout.ts';
import {blockLineId} from './lines.ts';

/** The cursor belongs to a record, and the grid's focus to a row number. This makes the focus follow the cursor. */
export function useCursor(): void {
  const {view} = useSheet();
  const {layout, ranges, draft} = useGrid();
  useEffect(() => {
    const {api, frame} = layout;
    if (!api || !frame) return;
    let shownBlock: string | undefined;
    let rowsAreMoving = false;

    function align(): void {
      if (!api || api.isDestroyed()) return;
      const openId = view.open.get()?.recordId;
      if (openId && shownBlock !== openId) layout.window.hold(openId);
      const block = openId ? api.getRowNode(blockLineId(openId)) : undefined;
      if (openId && block && shownBlock !== openId) {
        // On a screen too short for both, the row that says whose block it is matters more than the block's end.
        for (const node of [block, layout.window.nodeOf(openId)]) if (node) api.ensureNodeVisible(node);
      }
      // A block that has been scrolled out of the grid's rows has still been shown.
      shownBlock = openId && (block || (shownBlock === openId && layout.rowOf(openId) >= 0)) ? openId : undefined;

      const wanted = view.wanted.get();
      if (wanted) layout.window.hold(wanted.recordId);
      const arrived = wanted !== null && layout.window.nodeOf(wanted.recordId) !== undefined;
      const cursor = view.cursor.get();
      const editing = draft.get();
      if (arrived) view.wanted.set(null);
      if (editing) layout.reveal(editing);
      else if (arrived)
        ranges.moveTo({...wanted, columnId: layout.columnIds.includes(wanted.columnId) ? wanted.columnId : ROW_NUMBER});
      else if (cursor) refocus(cursor);
    }

    /** Focus that scrolling has taken away comes back when its row does, and does not pull the screen to it. */
    function refocus(cursor: Cursor): void {
      if (!api || !layout.ownsKeys(document.activeElement ?? document.body)) return;
      const focused = api.getFocusedCell();
      if (!focused && !layout.isOnScreen(cursor.recordId)) return;
      const strayed = focused?.rowIndex !== layout.window.nodeOf(cursor.recordId)?.rowIndex;
      if (strayed || document.activeElement === document.body) layout.focus(cursor);
    }

    function afterScroll(): void {
      const cursor = view.cursor.get();
      if (cursor && !draft.get() && api?.isDestroyed() === false && !api.getFocusedCell()) refocus(cursor);
    }

    function afterRows(): void {
      rowsAreMoving = false;
      ranges.measure();
      align();
    }

    function afterColumns(): void {
      if (api?.isDestroyed()) return;
      const cursor = view.cursor.get();
      if (cursor && !draft.get() && !view.wanted.get() && !layout.columnIds.includes(cursor.columnId)) {
        view.cursor.set({...cursor, columnId: ROW_NUMBER});
      }
      ranges.measure();
      align();
    }

    /** Keys and the mouse move the cursor themselves. This is for focus that arrives some other way. */
    function adopt({target}: FocusEvent): void {
      const cell = layout.cellAt(target);
      const cursor = view.cursor.get();
      if (!cell || rowsAreMoving || view.wanted.get() || draft.get()) return;
      if (cursor?.recordId !== cell.recordId || cursor.columnId !== cell.columnId) view.cursor.set(cell);
    }

    api.addEventListener('rowDataUpdated', afterRows);
    api.addEventListener('displayedColumnsChanged', afterColumns);
    api.addEventListener('bodyScrollEnd', afterScroll);
    frame.addEventListener('focusin', adopt);
    const stops = [
      view.cursor.subscribe(ranges.collapse),
      view.shown.subscribe(() => {
        rowsAreMoving = true;
        // The grid says nothing when its own rows are the same, though a far row's place may have come.
        requestAnimationFrame(() => rowsAreMoving && !api.isDestroyed() && afterRows());
      }),
      // A frame later, so that rows which change in the same step have reached the grid.
      view.wanted.subscribe(() => view.wanted.get() && requestAnimationFrame(align)),
    ];
    align();
    return () => {
      for (const stop of stops) stop();
      frame.removeEventListener('focusin', adopt);
      view.selection.set(null);
      view.corners.set([]);
      if (api.isDestroyed()) return;
      api.removeEventListener('bodyScrollEnd', afterScroll);
      api.removeEventListener('rowDataUpdated', afterRows);
      api.removeEventListener('displayedColumnsChanged', afterColumns);
    };
  }, [view, layout, ranges, draft]);
}
