import {type ReactNode, useState} from 'react';
import {MAX_EDIT_RECORDS} from '../../../zero-schema/sheets/editing/limits.ts';
import {Button} from '../../core/widgets/button.tsx';

const FIRST_PAGE = 50;

/** A limit for a list, and the button that doubles it while the list is full. */
export function usePaging(): {limit: number; more(shown: number): ReactNode} {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const next = Math.min(MAX_EDIT_RECORDS, limit * 2);
  return {
    limit,
    more: shown => shown === limit && next > limit && <Button onClick={() => setLimit(next)}>Show older</Button>,
  };
}
