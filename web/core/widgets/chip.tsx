import type {ComponentProps, ReactNode} from 'react';

export type Tone = 'grey' | 'blue' | 'green' | 'red' | 'amber' | 'outline' | 'dashed';

export function Chip({tone = 'grey', ...rest}: ComponentProps<'span'> & {tone?: Tone}): ReactNode {
  return <span className={`chip ${tone}`} {...rest} />;
}

export const scoreTone = (score: number): Tone => (score >= 80 ? 'green' : score >= 50 ? 'blue' : 'grey');
