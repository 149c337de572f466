import type {ReactNode} from 'react';
import {useSheet} from '../sheet/sheet-context.ts';
import {useViewState} from '../sheet/view-state.ts';
import {Button} from '../ui/button.tsx';
import {useStore} from '../ui/store.ts';

export function EmptyGrid(): ReactNode {
  const {sheet, store} = useSheet();
  const [{filter}, update] = useViewState();
  if (!useStore(store.loaded) || sheet.status === 'importing') return <p className="muted">Loading records…</p>;
  if (filter.length === 0) return <p className="muted">This sheet has no records.</p>;
  return (
    <div className="stack grid-empty">
      <p className="muted">No record matches this filter.</p>
      <Button onClick={() => update({filter: []})}>Show all records</Button>
    </div>
  );
}
