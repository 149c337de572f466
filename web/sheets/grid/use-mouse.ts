import {useEffect} from 'react';
import {useSheet} from '../records/sheet-context.ts';
import {type GridParts, useGrid} from './grid-context.ts';
import {ROW_NUMBER} from './layout.ts';

const SCROLL_EVERY_MS = 50;

/** Stretches the range to the pointer until the button is let go, scrolling while it is beyond the rows. */
function drag({layout, ranges}: GridParts): void {
  const done = new AbortController();
  let last: MouseEvent | undefined;
  function follow(event: MouseEvent): void {
    last = event;
    const cell = layout.cellAt(event.target);
    const {far} = ranges;
    if (cell && (cell.recordId !== far?.recordId || cell.columnId !== far.columnId)) ranges.extendTo(cell);
  }
  const timer = setInterval(() => {
    const {far} = ranges;
    const [box, header] = [layout.frame, layout.frame?.querySelector('.ag-header')].map(part =>
      part?.getBoundingClientRect(),
    );
    if (!last || !far || !box || !header) return;
    const down =
      Math.ceil(Math.max(0, last.clientY - box.bottom) / 20) -
      Math.ceil(Math.max(0, header.bottom - last.clientY) / 20);
    const across = last.clientX > box.right - 8 ? 1 : last.clientX < box.left + 8 ? -1 : 0;
    if (down === 0 && across === 0) return;
    const {shown, columnIds} = layout;
    const to = {
      recordId: shown.idNear(layout.rowOf(far.recordId) + down) ?? far.recordId,
      columnId: columnIds[columnIds.indexOf(far.columnId) + across] ?? far.columnId,
    };
    ranges.extendTo(to);
    layout.reveal(to);
  }, SCROLL_EVERY_MS);
  function stop(): void {
    clearInterval(timer);
    done.abort();
  }
  window.addEventListener('mousemove', follow, done);
  window.addEventListener('mouseup', stop, done);
  window.addEventListener('blur', stop, done);
}

/** Clicks, drags and right-clicks on cells and headers. */
export function useMouse(): void {
  const {view} = useSheet();
  const parts = useGrid();
  useEffect(() => {
    const {layout, ranges, menu, draft} = parts;
    const headerAt = ({target}: Event): string | undefined =>
      (target instanceof Element && target.closest('.ag-header-cell')?.getAttribute('col-id')) || undefined;
    function keepFromGrid(event: Event): void {
      event.preventDefault();
      event.stopPropagation();
    }

    function press(event: MouseEvent): void {
      const cell = layout.cellAt(event.target);
      if (!cell) return;
      getSelection()?.removeAllRanges();
      if (draft.get() || (event.button === 2 && ranges.includes(cell))) keepFromGrid(event);
      else if (event.shiftKey) {
        keepFromGrid(event);
        ranges.extendTo(cell);
      } else {
        view.wanted.set(null);
        view.cursor.set(cell);
        if (event.button === 0) drag(parts);
      }
    }

    function click(event: MouseEvent): void {
      // Shift stretches the range, and must not also press the chip or follow the link under it.
      if (event.shiftKey && layout.cellAt(event.target)) keepFromGrid(event);
      const columnId = headerAt(event);
      const recordId = view.cursor.get()?.recordId ?? layout.shown.idAt(0);
      if (!columnId || !recordId || (event.target as Element).closest('button, .ag-header-cell-resize')) return;
      const fromId = (event.shiftKey && view.cursor.get()?.columnId) || columnId;
      view.cursor.set({recordId, columnId: fromId});
      layout.focus({recordId, columnId: fromId});
      ranges.selectColumns(fromId, columnId);
    }

    function openMenu(event: MouseEvent): void {
      const cell = layout.cellAt(event.target);
      const columnId = cell?.columnId ?? headerAt(event);
      if (!columnId || draft.get() || (!cell && !layout.dataColumn(columnId))) return;
      if (event.target instanceof Element && event.target.closest('[data-own-menu]')) return;
      event.preventDefault();
      const kind = !cell ? 'header' : columnId === ROW_NUMBER ? 'row' : 'cell';
      menu.set({kind, columnId, x: event.clientX, y: event.clientY});
    }

    const done = new AbortController();
    const options = {capture: true, signal: done.signal};
    layout.frame?.addEventListener('mousedown', press, options);
    layout.frame?.addEventListener('click', click, options);
    layout.frame?.addEventListener('contextmenu', openMenu, options);
    // The grid focuses a cell as soon as the pointer is down, which would move the cursor out of the range.
    layout.frame?.addEventListener(
      'pointerdown',
      event => {
        if ((event.shiftKey || event.button === 2) && layout.cellAt(event.target)) event.stopPropagation();
      },
      options,
    );
    return () => done.abort();
  }, [view, parts]);
}
