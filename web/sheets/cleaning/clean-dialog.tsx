import './cleaning.css';
import {type ComponentType, type ReactNode, useState} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';
import {JoinFields, SplitFields} from './column-fields.tsx';
import {Finish} from './finish.tsx';
import {NearValues} from './near-values.tsx';
import {ReplaceFields, TidyFields} from './text-fields.tsx';
import {TOOLS, type Tool, type ToolProps} from './tools.ts';

const FIELDS: Record<Tool, ComponentType<ToolProps>> = {
  replace: ReplaceFields,
  tidy: TidyFields,
  split: SplitFields,
  join: JoinFields,
  unify: NearValues,
};

const EVERY = '';

type Props = {firstColumn: Column; firstTool: Tool; onClose(): void};

export function CleanDialog({firstColumn, firstTool, onClose}: Props): ReactNode {
  const {columns} = useSheet();
  const [tool, setTool] = useState(firstTool);
  const [chosen, setChosen] = useState(firstColumn.id);
  const column = columns.find(({id}) => id === chosen) ?? firstColumn;
  const takesEvery = tool === 'replace' || tool === 'tidy';
  const isEvery = takesEvery && chosen === EVERY;
  const options = columns.map(({id, name}) => ({value: id, label: name}));
  const Fields = FIELDS[tool];
  return (
    <Dialog title="Clean" width={780} onClose={onClose}>
      <fieldset className="segments" aria-label="What to do">
        {TOOLS.map(each => (
          <button key={each.tool} type="button" aria-pressed={each.tool === tool} onClick={() => setTool(each.tool)}>
            {each.label}
          </button>
        ))}
      </fieldset>
      <div className="clean-fields">
        <SelectField
          label="Column"
          value={isEvery ? EVERY : column.id}
          options={takesEvery ? [...options, {value: EVERY, label: 'Every column that is not hidden'}] : options}
          onChange={setChosen}
        />
        <Fields
          key={takesEvery ? tool : `${tool} ${column.id}`}
          column={column}
          columnIds={isEvery ? columns.flatMap(({id, hidden}) => (hidden ? [] : id)) : [column.id]}
          finish={cleaning => <Finish cleaning={cleaning} onClose={onClose} />}
        />
      </div>
    </Dialog>
  );
}
