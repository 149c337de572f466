import type {ReactNode} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {comparable} from '../../../zero-schema/sheets/filters/typed-values.ts';
import {NOTATION_WORDS, readAs} from '../../../zero-schema/sheets/records/notation.ts';
import {Problem, SelectField, TextField} from '../../core/widgets/field.tsx';
import {RangeFields} from './range-fields.tsx';
import {useCondition} from './use-condition.ts';
import {useDraft} from './use-draft.ts';
import {ValueList} from './value-list.tsx';

type Props = {column: Column};

const PRESENCE = [
  {value: 'any', label: 'Anything'},
  {value: 'missing', label: 'Missing'},
  {value: 'filled', label: 'Filled'},
] as const;

function TextFilter({column, not}: Props & {not?: true}): ReactNode {
  const [condition, set] = useCondition(['contains'], column.id, each => (each.not || undefined) === not);
  const [text, setText] = useDraft(condition?.text ?? '', text =>
    set(text.trim() ? {kind: 'contains', columnId: column.id, text, not} : undefined),
  );
  const label = not ? 'Does not contain' : 'Contains';
  return <TextField label={label} maxLength={200} value={text} onChange={event => setText(event.target.value)} />;
}

function RangeFilter({column}: Props): ReactNode {
  const [condition, set] = useCondition(['range'], column.id);
  const {min = '', max = ''} = condition ?? {};
  const as = readAs(column);
  const expected = as.notation ? `one of this column’s ${NOTATION_WORDS[as.notation]}` : `a ${as.type}`;
  const unreadable = [min, max].find(end => end.trim() && comparable(as, end) === null);
  return (
    <>
      <RangeFields
        labels={as.type === 'date' ? ['From', 'To'] : ['At least', 'At most']}
        type={as.type === 'date' ? 'date' : undefined}
        min={min}
        max={max}
        onChange={ends => set((ends.min + ends.max).trim() ? {kind: 'range', columnId: column.id, ...ends} : undefined)}
      />
      <Problem>{unreadable && `“${unreadable}” is not ${expected}, so nothing matches.`}</Problem>
    </>
  );
}

/** Everything that can be asked of one column. */
export function ColumnFilter({column}: Props): ReactNode {
  const [presence, setPresence] = useCondition(['missing', 'filled'], column.id);
  return (
    <>
      <SelectField
        label="The cell is"
        value={presence?.kind ?? 'any'}
        options={PRESENCE}
        onChange={kind => setPresence(kind === 'any' ? undefined : {kind, columnId: column.id})}
      />
      {['number', 'date'].includes(readAs(column).type) && <RangeFilter column={column} />}
      {column.type !== 'checkbox' && (
        <div className="halves">
          <TextFilter column={column} />
          <TextFilter column={column} not />
        </div>
      )}
      <ValueList column={column} />
    </>
  );
}
