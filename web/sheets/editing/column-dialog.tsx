import {type ReactNode, useEffect, useState} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {choicesOf, MAX_CHOICES} from '../../../zero-schema/sheets/editing/column-rules.ts';
import {addColumn, updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {COLUMN_TYPES, type ColumnType, cellLines} from '../../../zero-schema/sheets/records/cell.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useTask} from '../../core/widgets/use-task.ts';
import {CELL_TYPES} from '../grid/types/cell-types.ts';
import type {RowView} from '../records/row-view.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useViewState} from '../records/view-state.ts';

/** A column to change, or else where to add one. */
type Wanted = {column?: Column; beforeColumnId?: string};

export const columnDialog = new Store<Wanted | null>(null);

const TYPES = COLUMN_TYPES.map(value => ({value, label: CELL_TYPES[value].label}));

async function valuesIn({link}: RowView, columnId: string): Promise<string[]> {
  const {commonest} = await link.ask({what: 'values', columnId, filter: [], part: '', chosen: []});
  return commonest
    .flatMap(([text]) => (/^.{1,200}$/.test(text) ? text : []))
    .slice(0, MAX_CHOICES)
    .sort();
}

function ColumnForm({column, beforeColumnId}: Wanted): ReactNode {
  const {sheet, view} = useSheet();
  const [, update] = useViewState();
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [name, setName] = useState(column?.name ?? '');
  const [type, setType] = useState(column?.type ?? 'text');
  const [choices, setChoices] = useState(column ? choicesOf(column).join('\n') : '');
  const close = (): void => columnDialog.set(null);

  function chooseType(next: ColumnType): void {
    setType(next);
    if (next === 'select' && column && !choices)
      void attempt(async () => {
        const values = await valuesIn(view, column.id);
        setChoices(typed => typed || values.join('\n'));
      });
  }
  async function save(): Promise<void> {
    const fields = {name, type, choices: type === 'select' ? cellLines(choices) : undefined};
    if (column) await call(updateColumn, {columnId: column.id, ...fields});
    else {
      await call(addColumn, {sheetId: sheet.id, beforeColumnId, ...fields});
      update({allColumns: true});
    }
    close();
  }
  return (
    <Dialog title={column ? 'Change the column' : 'Add a column'} width={400} onClose={close}>
      <form
        className="stack"
        onSubmit={event => {
          event.preventDefault();
          void attempt(save);
        }}
      >
        <TextField label="Name" required value={name} onChange={event => setName(event.target.value)} />
        <SelectField label="Type" value={type} options={TYPES} onChange={chooseType} />
        {type === 'select' && (
          <label className="field">
            <span>Choices, one a line</span>
            <textarea className="input" rows={6} value={choices} onChange={event => setChoices(event.target.value)} />
          </label>
        )}
        <p className="muted">A type sets how cells look, sort and filter. It never changes their text.</p>
        <Problem>{problem}</Problem>
        <div className="row end">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" look="primary" disabled={busy}>
            {column ? 'Save' : 'Add column'}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

export function ColumnDialog(): ReactNode {
  const wanted = useStore(columnDialog);
  useEffect(() => () => columnDialog.set(null), []);
  return wanted && <ColumnForm {...wanted} />;
}
