import {ChevronLeft, ChevronRight} from 'lucide-react';
import {type ReactNode, useEffect} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Popover} from '../../core/widgets/popover.tsx';
import {useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {ColumnFilter} from './column-filter.tsx';
import {openColumnFilter, openFilter} from './open-filter.ts';
import {RowFilters} from './row-filters.tsx';
import {columnOf} from './use-condition.ts';

function ColumnList(): ReactNode {
  const [{filter}] = useViewState();
  return (
    <fieldset>
      <legend>By column</legend>
      <div className="value-list">
        {useSheet().columns.map(({id, name}) => (
          <button key={id} type="button" className="list-button" onClick={() => openFilter.set({columnId: id})}>
            <span className="grow clip">{name}</span>
            {filter.some(condition => columnOf(condition) === id) && <Chip tone="blue">Filtered</Chip>}
            <ChevronRight size={14} />
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function FilterPopover(): ReactNode {
  const {columns, view} = useSheet();
  const [{filter}, update] = useViewState();
  const open = useStore(openFilter);
  const column = columns.find(({id}) => id === open?.columnId);
  const active = filter.filter(({kind}) => kind !== 'status' && kind !== 'search').length;
  const clear = (): void => update({filter: column ? filter.filter(each => columnOf(each) !== column.id) : []});
  useEffect(() => () => openFilter.set(null), []);
  useCommands([
    {label: 'Filter…', group: 'Find', run: () => openColumnFilter(view.cursor.get()?.columnId ?? '')},
    {label: 'Clear all filters', group: 'Find', disabled: filter.length === 0, run: () => update({filter: []})},
  ]);
  return (
    <Popover
      label="Filter"
      width={340}
      open={open !== null}
      onOpenChange={opens => openFilter.set(opens ? {columnId: null} : null)}
      trigger={<Button look={active ? 'active' : undefined}>Filter{active > 0 && ` ${active}`}</Button>}
    >
      <div className="row">
        {column && (
          <Button autoFocus look="quiet" aria-label="All filters" onClick={() => openFilter.set({columnId: null})}>
            <ChevronLeft size={14} />
          </Button>
        )}
        <h2 className="grow clip">{column?.name ?? 'Filter'}</h2>
        <button type="button" className="link" onClick={clear}>
          {column ? 'Clear' : 'Clear all filters'}
        </button>
      </div>
      {column && <ColumnFilter key={column.id} column={column} />}
      {!column && <RowFilters />}
      {!column && <ColumnList />}
    </Popover>
  );
}
