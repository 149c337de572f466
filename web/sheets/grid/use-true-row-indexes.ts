import {useEffect} from 'react';
import {afterPaint} from '../../core/widgets/after-paint.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';

const EVENTS = ['modelUpdated', 'bodyScrollEnd', 'cellFocused'] as const;

/** AG Grid numbers only the rows that it holds. This tells a screen reader where they stand among them all. */
export function useTrueRowIndexes(): void {
  const {view} = useSheet();
  const {layout} = useGrid();
  useEffect(() => {
    function correct(): void {
      const {frame, shown} = layout;
      const [first] = layout.window.places.get();
      const gridIndex = first && layout.window.nodeOf(first[0])?.rowIndex;
      if (!frame || !first || typeof gridIndex !== 'number') return;
      const open = view.open.get();
      const openAt = open ? layout.rowOf(open.recordId) : -1;
      const headers = frame.querySelectorAll('.ag-header-row').length;
      const offset = headers + 1 + first[1] + Number(openAt >= 0 && openAt < first[1]) - gridIndex;
      for (const row of frame.querySelectorAll('.ag-row')) {
        row.ariaRowIndex = String(offset + Number(row.getAttribute('row-index')));
      }
      const count = headers + shown.length + Number(openAt >= 0);
      frame.querySelector('[aria-rowcount]')?.setAttribute('aria-rowcount', String(count));
    }

    let callOff = (): void => {};
    function correctSoon(): void {
      callOff();
      callOff = afterPaint(correct);
    }
    for (const event of EVENTS) layout.api?.addEventListener(event, correctSoon);
    correctSoon();
    return () => {
      callOff();
      for (const event of EVENTS) layout.api?.removeEventListener(event, correctSoon);
    };
  }, [view, layout]);
}
