import type {CustomInnerHeaderProps} from 'ag-grid-react';
import {type ReactNode, useCallback} from 'react';
import type {FilterRow} from '../../zero-schema/filters/evaluate.ts';
import {isFilled} from '../../zero-schema/sheets/cell.ts';
import {useCount, useSheet} from '../sheet/sheet-context.ts';
import {figure} from '../ui/format.ts';
import {useStore} from '../ui/store.ts';

export function NotedHeader({displayName, note}: {displayName: string; note: ReactNode}): ReactNode {
  return (
    <span>
      {displayName} <span className="header-note">{note}</span>
    </span>
  );
}

export function CoverageHeader({displayName, column}: CustomInnerHeaderProps): ReactNode {
  const columnId = column.getColId();
  const filled = useCount(useCallback(({record}: FilterRow) => isFilled(record, columnId), [columnId]));
  const total = useStore(useSheet().store.size);
  return <NotedHeader displayName={displayName} note={`${figure(filled)} / ${figure(total)}`} />;
}
