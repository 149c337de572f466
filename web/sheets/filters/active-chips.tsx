import {X} from 'lucide-react';
import {type ReactNode, useEffect, useState} from 'react';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {columnName, conditionWords} from './condition-words.ts';
import {openColumnFilter} from './open-filter.ts';
import {columnOf} from './use-condition.ts';

function ActiveChip({words, onOpen, onRemove}: {words: string; onOpen(): void; onRemove(): void}): ReactNode {
  return (
    <li className="chip blue active-chip">
      <button type="button" className="link clip" onClick={onOpen}>
        {words}
      </button>
      <button type="button" className="link row" aria-label={`Remove: ${words}`} onClick={onRemove}>
        <X size={12} />
      </button>
    </li>
  );
}

/** Most filters are answered sooner than this. */
const PATIENCE_MS = 250;

/** The line comes and goes with the rows, so that the grid is moved and drawn once. It does not wait for slow ones. */
function useHasLine(isWanted: boolean, isArranging: boolean): boolean {
  const [had, setHad] = useState(isWanted);
  useEffect(() => {
    const timer = setTimeout(setHad, isArranging ? PATIENCE_MS : 0, isWanted);
    return () => clearTimeout(timer);
  }, [isWanted, isArranging]);
  return isArranging ? had : isWanted;
}

/** A line under the toolbar that says why rows are hidden or out of the sheet's order. */
export function ActiveChips(): ReactNode {
  const {columns, store, view} = useSheet();
  const [{filter, sort}, update] = useViewState();
  const nameOf = useNameOf();
  const shown = useSelected(view.shown, ids => ids.length);
  const size = useStore(store.size);
  const isArranging = useStore(view.arranging);
  const conditions = filter.filter(({kind}) => kind !== 'status');
  const hasLine = useHasLine(conditions.length + sort.length > 0, isArranging);
  if (!hasLine) return null;
  return (
    <ul className="row wrap active-chips" aria-label="Filters and sort">
      <li className="muted">
        {isArranging ? '…' : figure(shown)} of {counted(size, 'row')}
      </li>
      {conditions.map(condition => (
        <ActiveChip
          key={JSON.stringify(condition)}
          words={conditionWords(condition, columns, nameOf)}
          onOpen={() => openColumnFilter(columnOf(condition) ?? '')}
          onRemove={() => update({filter: filter.filter(other => other !== condition)})}
        />
      ))}
      {sort.map((key, index) => (
        <ActiveChip
          key={key.columnId}
          words={`${index === 0 ? 'Sorted' : 'Then'} by ${columnName(columns, key.columnId)} ${key.descending ? '↓' : '↑'}`}
          onOpen={() => update({sort: sort.with(index, {...key, descending: !key.descending})})}
          onRemove={() => update({sort: sort.toSpliced(index, 1)})}
        />
      ))}
    </ul>
  );
}
