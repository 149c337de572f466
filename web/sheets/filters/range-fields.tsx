import type {ReactNode} from 'react';
import {TextField} from '../../core/widgets/field.tsx';
import {useDraft} from './use-draft.ts';

type Ends = {min: string; max: string};
export type RangeFieldsProps = Ends & {labels: [string, string]; type?: 'date' | 'number'; onChange(ends: Ends): void};

export function RangeFields({labels, type, min, max, onChange}: RangeFieldsProps): ReactNode {
  const [draft, setDraft] = useDraft(JSON.stringify({min, max}), text => onChange(JSON.parse(text)));
  const ends: Ends = JSON.parse(draft);
  return (
    <div className="halves">
      {(['min', 'max'] as const).map((end, index) => (
        <TextField
          key={end}
          label={labels[index] ?? end}
          type={type}
          maxLength={40}
          value={ends[end]}
          onChange={event => setDraft(JSON.stringify({...ends, [end]: event.target.value}))}
        />
      ))}
    </div>
  );
}
