import {X} from 'lucide-react';
import {type ReactNode, useId} from 'react';
import {OUTPUT_TYPES, type Output} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {newOutput, type OutputDraft} from './drafts.ts';

const TYPE_WORDS: Record<Output['type'], string> = {
  text: 'Text',
  number: 'Number',
  date: 'Date',
  checkbox: 'Yes or no',
  url: 'Web address',
  select: 'Choice',
};
const TYPES = OUTPUT_TYPES.map(value => ({value, label: TYPE_WORDS[value]}));

type Props = {outputs: OutputDraft[]; onChange(outputs: OutputDraft[]): void};

export function OutputFields({outputs, onChange}: Props): ReactNode {
  const {columns} = useSheet();
  const listId = useId();
  const change = (id: string, fields: Partial<OutputDraft>): void =>
    onChange(outputs.map(output => (output.id === id ? {...output, ...fields} : output)));
  const fresh = outputs.filter(({name}) => name.trim() && !columnNamed(columns, name)).map(({name}) => name.trim());
  return (
    <fieldset className="stack tight">
      <legend>Columns to fill</legend>
      {outputs.map(({id, name, type, choices}, index) => (
        <div key={id} className="step-fields">
          <TextField
            label={`Column ${index + 1}`}
            required
            list={listId}
            value={name}
            onChange={event => change(id, {name: event.target.value})}
          />
          <SelectField
            label={`Type ${index + 1}`}
            value={type}
            options={TYPES}
            onChange={to => change(id, {type: to})}
          />
          {type === 'select' && (
            <label className="field">
              <span>Choices, one a line</span>
              <textarea
                className="input"
                required
                value={choices}
                onChange={event => change(id, {choices: event.target.value})}
              />
            </label>
          )}
          <Button
            look="quiet"
            aria-label={`Remove column ${index + 1}`}
            disabled={outputs.length === 1}
            onClick={() => onChange(outputs.filter(output => output.id !== id))}
          >
            <X size={14} />
          </Button>
        </div>
      ))}
      <datalist id={listId}>
        {columns.map(({id, name}) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <div className="row">
        <Button onClick={() => onChange([...outputs, newOutput()])}>Add a column</Button>
        <span className="muted">
          {fresh.length > 0 && `Saving adds ${fresh.join(', ')} to the sheet. `}No cell is filled until somebody
          accepts.
        </span>
      </div>
    </fieldset>
  );
}
