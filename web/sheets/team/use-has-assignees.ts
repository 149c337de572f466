import {useEffect, useState} from 'react';
import type {RowStore} from '../records/row-store.ts';

/** Whether any record has been assigned. It stays true while the sheet is open, so that no column comes and goes. */
export function useHasAssignees(store: RowStore): boolean {
  const [found, setFound] = useState(false);
  useEffect(() => {
    if (found) return;
    setFound(store.all().some(({record}) => record.assigneeId !== null));
    return store.subscribe(({ids}) => {
      if (ids.values().some(id => store.get(id)?.record.assigneeId)) setFound(true);
    });
  }, [store, found]);
  return found;
}
