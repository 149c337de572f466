import {ArrowDown, ArrowUp, Pencil} from 'lucide-react';
import {type ReactNode, useState} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {moveColumn, updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice} from '../../core/widgets/field.tsx';
import {Popover} from '../../core/widgets/popover.tsx';
import {CELL_TYPES} from '../grid/types/cell-types.ts';
import {historyPanel} from '../history/panel-state.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';
import {ColumnDialog, columnDialog} from './column-dialog.tsx';

function ColumnLine({column, at, onEdit}: {column: Column; at: number; onEdit(): void}): ReactNode {
  const {columns, readOnly} = useSheet();
  const {act} = useVerbs();
  const {id: columnId, name, type, hidden} = column;
  const off = readOnly !== null;
  const moveBefore = (place: number) => () => act(moveColumn, {columnId, beforeColumnId: columns[place]?.id});
  return (
    <li className="row" style={{gap: 0}}>
      <label className="row grow">
        <input
          type="checkbox"
          checked={!hidden}
          disabled={off}
          onChange={() => act(updateColumn, {columnId, hidden: !hidden})}
        />
        <span className="clip">{name}</span>
      </label>
      <span className="muted">{CELL_TYPES[type].label}</span>
      <Button look="quiet" aria-label={`Move ${name} earlier`} disabled={off || at === 0} onClick={moveBefore(at - 1)}>
        <ArrowUp size={13} />
      </Button>
      <Button
        look="quiet"
        aria-label={`Move ${name} later`}
        disabled={off || at === columns.length - 1}
        onClick={moveBefore(at + 2)}
      >
        <ArrowDown size={13} />
      </Button>
      <Button look="quiet" aria-label={`Change ${name}`} disabled={off} onClick={onEdit}>
        <Pencil size={13} />
      </Button>
    </li>
  );
}

export function ColumnsPopover(): ReactNode {
  const {columns, readOnly, isFocused} = useSheet();
  const [{allColumns}, update] = useViewState();
  const [open, setOpen] = useState(false);
  const toggle = (): void => update({allColumns: !allColumns});
  const add = (): void => columnDialog.set({});
  const leaveFor = (next: () => void) => () => {
    setOpen(false);
    next();
  };
  useCommands([
    {label: 'Show or hide the other columns', group: 'Columns', keys: ['shift+e'], disabled: !isFocused, run: toggle},
    {label: 'Arrange the columns', group: 'Columns', run: () => setOpen(true)},
    {label: 'Add a column', group: 'Columns', disabled: readOnly !== null, run: add},
  ]);
  return (
    <>
      <Popover
        label="Columns"
        width={400}
        open={open}
        onOpenChange={setOpen}
        trigger={<Button look={allColumns ? 'active' : undefined}>Columns</Button>}
      >
        {isFocused && (
          <Choice checked={allColumns} onChange={toggle}>
            <strong>Show all columns</strong> <span className="muted">not just this pack’s</span>{' '}
            <kbd aria-hidden>Shift E</kbd>
          </Choice>
        )}
        <ul aria-label="The sheet’s columns" style={{maxHeight: 340, overflow: 'auto'}}>
          {columns.map((column, at) => (
            <ColumnLine key={column.id} column={column} at={at} onEdit={leaveFor(() => columnDialog.set({column}))} />
          ))}
        </ul>
        <p className="muted">An unticked column is hidden for everyone.</p>
        <div className="row">
          <Button disabled={readOnly !== null} onClick={leaveFor(add)}>
            Add a column…
          </Button>
          <Button look="quiet" onClick={leaveFor(() => historyPanel.set('archive'))}>
            Deleted columns
          </Button>
        </div>
      </Popover>
      <ColumnDialog />
    </>
  );
}
