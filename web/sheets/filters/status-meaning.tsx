import type {ReactNode} from 'react';
import {STATUS_MEANINGS} from './condition-words.ts';
import {useCondition} from './use-condition.ts';

/** Says what the chosen status counts, since the keyboard cannot reach its button's tooltip. */
export function StatusMeaning(): ReactNode {
  const [status] = useCondition(['status']);
  return <span className="muted">{status && STATUS_MEANINGS[status.is]}</span>;
}
