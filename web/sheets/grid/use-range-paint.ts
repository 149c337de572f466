import {useEffect} from 'react';
import {useGrid} from './grid-context.ts';

/** Has the grid shade the range. Only rows whose shading has changed are drawn again. */
export function useRangePaint(): void {
  const {layout, ranges} = useGrid();
  useEffect(() => {
    let painted = {span: ranges.span.get(), shown: layout.shown};
    return ranges.span.subscribe(() => {
      const {api, shown} = layout;
      const [before, span] = [painted.span, ranges.span.get()];
      const reshaped = before?.columnIds.join() !== span?.columnIds.join();
      const moved = shown !== painted.shown;
      painted = {span, shown};
      if (!api || api.isDestroyed()) return;
      const rowNodes = api.getRenderedNodes().filter(({data}) => {
        if (data?.kind !== 'record') return false;
        const row = layout.rowOf(data.recordId);
        const [was, is] = [before, span].map(each => each !== null && row >= each.top && row <= each.bottom);
        return moved || (reshaped ? was || is : was !== is);
      });
      if (rowNodes.length > 0) api.refreshCells({rowNodes});
    });
  }, [layout, ranges]);
}
