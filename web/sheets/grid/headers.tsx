import type {CustomInnerHeaderProps} from 'ag-grid-react';
import {ArrowDown, ArrowUp, ChevronDown} from 'lucide-react';
import type {ReactNode} from 'react';
import {useCoverage} from '../records/use-count.ts';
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
  return <NotedHeader displayName={displayName} note={useCoverage(column.getColId()).words} />;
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
