import {type ReactNode, useState} from 'react';
import type {Column} from '../../../zero-schema/schema.ts';
import {updateColumn} from '../../../zero-schema/sheets/editing/verbs.ts';
import {
  chosenNotation,
  foundNotation,
  NOTATION_WORDS,
  type Notation,
  notationsFor,
} from '../../../zero-schema/sheets/records/notation.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Confirm} from '../../core/widgets/confirm.tsx';
import {Choice} from '../../core/widgets/field.tsx';

const EXAMPLES: Record<Notation, string> = {
  point: '1,200 is twelve hundred',
  comma: '1.200 is twelve hundred',
  'day-first': '03/04/2026 is 3 April',
  'month-first': '03/04/2026 is 4 March',
  'clear-dates': '03/04/2026 is not read',
  text: 'in the order of the alphabet',
};

export function NotationDialog({column, onClose}: {column: Column; onClose(): void}): ReactNode {
  const {act} = useVerbs();
  const [notation, setNotation] = useState(chosenNotation(column) ?? null);
  const found = foundNotation(column) ?? (column.type === 'text' ? 'text' : undefined);
  const choice = (value: Notation | null, label: string, note: string): ReactNode => (
    <Choice key={value} type="radio" name="notation" checked={notation === value} onChange={() => setNotation(value)}>
      {label} <span className="muted">· {note}</span>
    </Choice>
  );
  return (
    <Confirm
      title={`How ${column.name} is read`}
      action="Save"
      onClose={onClose}
      onConfirm={() => act(updateColumn, {columnId: column.id, notation})}
    >
      <fieldset className="stack tight" aria-label="Read as">
        {choice(null, 'As its values suggest', found ? NOTATION_WORDS[found] : 'it has none yet')}
        {notationsFor(column.type).map(value => choice(value, `As ${NOTATION_WORDS[value]}`, EXAMPLES[value]))}
      </fieldset>
      <p className="muted">Sorts and filters read the whole column this way, for everybody. No cell’s text changes.</p>
    </Confirm>
  );
}
