import type {ColumnMovedEvent, ColumnResizedEvent} from 'ag-grid-community';
import {useEffect, useEffectEvent} from 'react';
import {moveColumn, updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {columnAfter} from '../editing/column-order.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';

/** Stores the width or place to which a header has been dragged. */
export function useHeaderDrags(): void {
  const {columns, readOnly} = useSheet();
  const {layout} = useGrid();
  const {act} = useVerbs();

  const resized = useEffectEvent(({finished, source, column}: ColumnResizedEvent) => {
    const columnId = column?.getColId() ?? '';
    if (!finished || source !== 'uiColumnResized' || readOnly || !column || !layout.dataColumn(columnId)) return;
    void act(updateColumn, {columnId, width: Math.round(column.getActualWidth())});
  });
  const moved = useEffectEvent(({finished, source, column}: ColumnMovedEvent) => {
    if (!finished || source !== 'uiColumnMoved' || !column) return;
    const columnId = column.getColId();
    const group = column.getOriginalParent();
    const siblings = layout.dataColumns().filter(({id}) => layout.api?.getColumn(id)?.getOriginalParent() === group);
    const at = siblings.findIndex(({id}) => id === columnId);
    const [previous, next] = [siblings[at - 1], siblings[at + 1]];
    const beforeColumnId = next?.id ?? (previous && columnAfter(columns, previous.id, columnId)?.id);
    if (at >= 0 && (previous || next)) void act(moveColumn, {columnId, beforeColumnId});
  });

  useEffect(() => {
    const {api} = layout;
    api?.addEventListener('columnResized', resized);
    api?.addEventListener('columnMoved', moved);
    return () => {
      if (!api || api.isDestroyed()) return;
      api.removeEventListener('columnResized', resized);
      api.removeEventListener('columnMoved', moved);
    };
  }, [layout]);
}
