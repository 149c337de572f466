import {type ReactNode, useState} from 'react';
import {MAX_PARTS} from '../../../zero-schema/sheets/cleaning/cleaning.ts';
import {freeName} from '../../../zero-schema/sheets/editing/column-rules.ts';
import {Button} from '../../core/widgets/button.tsx';
import {SelectField, TextField} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';
import type {ToolProps} from './tools.ts';

const OTHER = 'other';
const SEPARATORS = [
  {value: ',', label: 'A comma'},
  {value: ';', label: 'A semicolon'},
  {value: ' ', label: 'A space'},
  {value: '\n', label: 'A line break'},
  {value: OTHER, label: 'Other text'},
];

/** The separator, and the fields that choose it. In a join, a comma or a semicolon is followed by a space. */
function useSeparator(label: string, afterMark = ''): [string, ReactNode] {
  const [chosen, setChosen] = useState(',');
  const [other, setOther] = useState('');
  const fields = (
    <>
      <SelectField label={label} value={chosen} options={SEPARATORS} onChange={setChosen} />
      {chosen === OTHER && (
        <TextField label="That text" maxLength={100} value={other} onChange={event => setOther(event.target.value)} />
      )}
    </>
  );
  return [chosen === OTHER ? other : chosen + (chosen.trim() && afterMark), fields];
}

const RESTS = [
  {value: 'last', label: 'The last new column'},
  {value: 'first', label: 'The first new column'},
] as const;

export function SplitFields({column, finish}: ToolProps): ReactNode {
  const {columns} = useSheet();
  const nameOf = (number: number): string => freeName(columns, `${column.name.slice(0, 190)} ${number}`);
  const [separator, separatorFields] = useSeparator('Split at');
  const [rest, setRest] = useState<'first' | 'last'>('last');
  const [names, setNames] = useState([nameOf(1), nameOf(2)]);
  const lacking = !separator ? 'Type what to split at.' : names.some(name => !name.trim()) && 'Name each new column.';
  return (
    <>
      {separatorFields}
      <SelectField label="Extra parts stay together in" value={rest} options={RESTS} onChange={setRest} />
      {names.map((name, at) => (
        <TextField
          key={at}
          label={`New column ${at + 1}`}
          maxLength={200}
          value={name}
          onChange={event => setNames(names.with(at, event.target.value))}
        />
      ))}
      <div className="row">
        <Button disabled={names.length === MAX_PARTS} onClick={() => setNames([...names, nameOf(names.length + 1)])}>
          One more
        </Button>
        <Button disabled={names.length === 2} onClick={() => setNames(names.slice(0, -1))}>
          One fewer
        </Button>
      </div>
      {finish(lacking || {kind: 'split', columnId: column.id, separator, names, fromEnd: rest === 'first'})}
    </>
  );
}

export function JoinFields({column, finish}: ToolProps): ReactNode {
  const {columns} = useSheet();
  const [separator, separatorFields] = useSeparator('Put between them', ' ');
  const [others, setOthers] = useState<string[]>([]);
  const [name, setName] = useState(freeName(columns, `${column.name.slice(0, 190)} joined`));
  const columnIds = [column.id, ...others];
  const optionsBeside = (own: string) => [
    {value: '', label: 'Nothing'},
    ...columns.flatMap(({id, name}) => (id === own || !columnIds.includes(id) ? {value: id, label: name} : [])),
  ];
  const lacking = others.length === 0 ? 'Choose a column to follow it.' : !name.trim() && 'Name the new column.';
  return (
    <>
      {[...others, ''].map((id, at) => (
        <SelectField
          key={at}
          label={at === 0 ? 'Followed by' : 'And then'}
          value={id}
          options={optionsBeside(id)}
          onChange={next => setOthers(others.toSpliced(at, 1, next).filter(Boolean))}
        />
      ))}
      {separatorFields}
      <TextField label="New column" maxLength={200} value={name} onChange={event => setName(event.target.value)} />
      {finish(lacking || {kind: 'join', columnIds, separator, name})}
    </>
  );
}
