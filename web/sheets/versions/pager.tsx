import type {ReactNode} from 'react';
import {figure} from '../../../zero-schema/core/words.ts';
import {PAGE_SIZE} from '../../../zero-schema/sheets/versions/comparison.ts';
import {Button} from '../../core/widgets/button.tsx';

export function Pager({offset, total, onMove}: {offset: number; total: number; onMove(to: number): void}): ReactNode {
  if (total <= PAGE_SIZE && offset === 0) return null;
  return (
    <div className="row end">
      <span className="muted">
        {figure(offset + 1)} to {figure(Math.min(total, offset + PAGE_SIZE))} of {figure(total)}
      </span>
      <Button disabled={offset === 0} onClick={() => onMove(offset - PAGE_SIZE)}>
        Previous
      </Button>
      <Button disabled={offset + PAGE_SIZE >= total} onClick={() => onMove(offset + PAGE_SIZE)}>
        Next
      </Button>
    </div>
  );
}
