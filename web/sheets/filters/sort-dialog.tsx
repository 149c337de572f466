import {X} from 'lucide-react';
import type {ReactNode} from 'react';
import {MAX_SORT_COLUMNS} from '../../../zero-schema/sheets/filters/filter.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';

const DIRECTIONS = [
  {value: 'up', label: 'Ascending'},
  {value: 'down', label: 'Descending'},
] as const;

export function SortDialog({onClose}: {onClose(): void}): ReactNode {
  const {columns} = useSheet();
  const [state, update] = useViewState();
  const sort = state.sort.filter(key => columns.some(({id}) => id === key.columnId));
  const choices = (own?: string) =>
    columns
      .filter(({id}) => id === own || sort.every(key => key.columnId !== id))
      .map(({id, name}) => ({value: id, label: name}));
  return (
    <Dialog title="Sort" width={440} onClose={onClose}>
      {sort.map((key, index) => (
        <div key={index} className="sort-level">
          <SelectField
            label={index === 0 ? 'Sort by' : 'Then by'}
            value={key.columnId}
            options={choices(key.columnId)}
            onChange={columnId => update({sort: sort.with(index, {...key, columnId})})}
          />
          <SelectField
            label="Order"
            value={key.descending ? 'down' : 'up'}
            options={DIRECTIONS}
            onChange={order => update({sort: sort.with(index, {...key, descending: order === 'down'})})}
          />
          <Button look="quiet" aria-label="Remove this level" onClick={() => update({sort: sort.toSpliced(index, 1)})}>
            <X size={14} />
          </Button>
        </div>
      ))}
      {choices().length > 0 && sort.length < MAX_SORT_COLUMNS && (
        <SelectField
          label="Add a column"
          value=""
          options={[{value: '', label: 'Choose…'}, ...choices()]}
          onChange={columnId => update({sort: [...sort, {columnId, descending: false}]})}
        />
      )}
      <p className="muted">Each column sorts by its type, and empty cells come last. Only your view changes.</p>
      <div className="row end">
        <Button look="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
