import type {CustomInnerHeaderProps} from 'ag-grid-react';
import {ArrowDown, ArrowUp, ChevronDown} from 'lucide-react';
import {type ReactNode, useCallback} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import type {FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {isFilled} from '../../../zero-schema/sheets/records/cell.ts';
import {useStore} from '../../core/widgets/store.ts';
import {useCount, useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {useGrid} from './grid-context.ts';

export function NotedHeader({displayName, note}: {displayName: string; note: ReactNode}): ReactNode {
  return (
    <span>
      {displayName} <span className="header-note">{note}</span>
    </span>
  );
}

function CoverageHeader({displayName, column}: CustomInnerHeaderProps): ReactNode {
  const columnId = column.getColId();
  const filled = useCount(useCallback(({record}: FilterRow) => isFilled(record, columnId), [columnId]));
  const total = useStore(useSheet().store.size);
  return <NotedHeader displayName={displayName} note={`${figure(filled)} / ${figure(total)}`} />;
}

function SortMark({columnId}: {columnId: string}): ReactNode {
  const [{sort}] = useViewState();
  const place = sort.findIndex(key => key.columnId === columnId);
  const descending = sort[place]?.descending;
  if (place < 0) return null;
  return (
    <span className="sort-mark" role="img" aria-label={`sorted ${descending ? 'descending' : 'ascending'}`}>
      {descending ? <ArrowDown size={13} /> : <ArrowUp size={13} />}
      {sort.length > 1 && place + 1}
    </span>
  );
}

export function DataHeader({
  counted,
  children,
  ...header
}: CustomInnerHeaderProps & {counted: boolean; children?: ReactNode}): ReactNode {
  const {menu} = useGrid();
  const columnId = header.column.getColId();
  return (
    <span className="data-header">
      <span className="clip">{counted ? <CoverageHeader {...header} /> : header.displayName}</span>
      {children}
      <SortMark columnId={columnId} />
      <button
        type="button"
        className="header-menu"
        tabIndex={-1}
        aria-label="Header menu"
        onClick={({currentTarget}) => {
          const {left, bottom} = currentTarget.getBoundingClientRect();
          menu.set({kind: 'header', columnId, x: left, y: bottom});
        }}
      >
        <ChevronDown size={14} />
      </button>
    </span>
  );
}
