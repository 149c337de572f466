import type {ReactNode} from 'react';
import type {Condition} from '../../zero-schema/filters/filter.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useViewState} from '../sheet/view-state.ts';
import {Button} from '../ui/button.tsx';
import {plural} from '../ui/format.ts';
import {Popover} from '../ui/popover.tsx';
import {useSelected} from '../ui/store.ts';

const isAbout = (condition: Condition, columnId: string): boolean =>
  'columnId' in condition && condition.columnId === columnId;

export function ColumnFilters(): ReactNode {
  const {columns, view} = useSheet();
  const [{filter}, update] = useViewState();
  const held = useSelected(view.held, rows => rows.size);
  const active = filter.filter(condition => condition.kind !== 'status').length;
  function set(columnId: string, kind: string): void {
    const others = filter.filter(condition => !isAbout(condition, columnId));
    update({filter: kind === 'missing' || kind === 'filled' ? [...others, {kind, columnId}] : others});
  }
  return (
    <>
      <Popover
        label="Filter"
        trigger={<Button look={active ? 'active' : undefined}>Filter{active > 0 && ` ${active}`}</Button>}
      >
        <div className="stack tight">
          {columns.map(({id, name}) => (
            <label key={id} className="row">
              <span className="grow clip">{name}</span>
              <select
                className="input"
                value={filter.find(condition => isAbout(condition, id))?.kind ?? ''}
                onChange={event => set(id, event.target.value)}
              >
                <option value="">Any</option>
                <option value="missing">Missing</option>
                <option value="filled">Filled</option>
              </select>
            </label>
          ))}
        </div>
        <Button disabled={filter.length === 0} onClick={() => update({filter: []})}>
          Clear all filters
        </Button>
      </Popover>
      {held > 0 && (
        <button type="button" className="link" onClick={() => view.settle()}>
          {plural(held, 'row')} changed · refresh
        </button>
      )}
    </>
  );
}
