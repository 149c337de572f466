import {ArrowUp} from 'lucide-react';
import type {ReactNode} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {ExportDefinition} from '../../../zero-schema/sheets/export/request.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Choice} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';

export type ChoicesProps = {definition: ExportDefinition; onChange(change: Partial<ExportDefinition>): void};

/** Which columns go into the file, in what order, and under which headers. */
export function ColumnChoices({definition, onChange}: ChoicesProps): ReactNode {
  const {columns} = useSheet();
  const {columnIds = columns.map(({id}) => id), headers = {}} = definition;
  const chosen = columnIds.flatMap(id => columns.find(column => column.id === id) ?? []);
  const ids = chosen.map(({id}) => id);

  function rename(id: string, header: string): void {
    const {[id]: _old, ...others} = headers;
    onChange({headers: header.trim() ? {...others, [id]: header} : others});
  }

  return (
    <fieldset className="stack tight">
      <legend>Columns</legend>
      <ul className="stack tight export-columns">
        {[...chosen, ...columns.filter(column => !chosen.includes(column))].map(({id, name}, place) => {
          const included = ids.includes(id);
          return (
            <li key={id} className="row">
              <span className="grow">
                <Choice
                  checked={included}
                  onChange={() => onChange({columnIds: included ? ids.filter(other => other !== id) : [...ids, id]})}
                >
                  {name}
                </Choice>
              </span>
              <input
                className="input"
                aria-label={`Header for ${name}`}
                placeholder={name}
                disabled={!included}
                value={headers[id] ?? ''}
                onChange={event => rename(id, event.target.value)}
              />
              <Button
                look="quiet"
                aria-label={`Move ${name} up`}
                disabled={!included || place === 0}
                onClick={() => onChange({columnIds: ids.toSpliced(place, 1).toSpliced(place - 1, 0, id)})}
              >
                <ArrowUp size={14} />
              </Button>
            </li>
          );
        })}
      </ul>
      {chosen.length < columns.length && (
        <p className="muted">
          {counted(columns.length - chosen.length, 'column')} left out.{' '}
          <button type="button" className="link" onClick={() => onChange({columnIds: undefined})}>
            Include every column
          </button>
        </p>
      )}
      {chosen.length < columnIds.length && (
        <p className="problem">
          This export lists a column that has been deleted.{' '}
          <button type="button" className="link" onClick={() => onChange({columnIds: ids})}>
            Leave it out
          </button>
        </p>
      )}
      <Choice checked={definition.provenance ?? false} onChange={event => onChange({provenance: event.target.checked})}>
        Add evidence: each value’s source, quote, date and who checked it
      </Choice>
    </fieldset>
  );
}
