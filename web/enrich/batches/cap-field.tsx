import type {ReactNode} from 'react';
import {TextField} from '../../core/widgets/field.tsx';

export const CapField = ({value, onChange}: {value: string; onChange(text: string): void}): ReactNode => (
  <TextField
    label="Spending cap, in credits"
    type="number"
    min={0}
    step="any"
    required
    style={{width: 140}}
    value={value}
    onChange={event => onChange(event.target.value)}
  />
);
