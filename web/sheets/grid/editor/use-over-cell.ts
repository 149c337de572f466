import {type RefObject, useLayoutEffect} from 'react';
import {useGrid} from '../grid-context.ts';

const LEAST_WIDTH = 260;

/** Keeps an element over a cell as the grid scrolls and redraws. With the cell gone, it stays where it was. */
export function useOverCell(box: RefObject<HTMLElement | null>, recordId: string, columnId: string): void {
  const {layout} = useGrid();
  useLayoutEffect(() => {
    let request = 0;
    function place(): void {
      request = requestAnimationFrame(place);
      const cell = layout.element({recordId, columnId})?.getBoundingClientRect();
      const frame = layout.frame?.getBoundingClientRect();
      if (!box.current || !cell || !frame) return;
      const {style, offsetHeight} = box.current;
      const width = Math.min(frame.width, Math.max(LEAST_WIDTH, cell.width));
      style.width = `${width}px`;
      style.left = `${Math.max(0, Math.min(cell.left - frame.left, frame.width - width))}px`;
      style.top = `${Math.max(0, Math.min(cell.top - frame.top, frame.height - offsetHeight))}px`;
    }
    place();
    return () => cancelAnimationFrame(request);
  }, [layout, box, recordId, columnId]);
}
