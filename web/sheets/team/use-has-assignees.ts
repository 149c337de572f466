import {useState} from 'react';
import {useLinkCount} from '../records/use-count.ts';
import type {WindowLink} from '../records/window-link.ts';

/** Whether any record has been assigned. It stays true while the sheet is open, so that no column comes and goes. */
export function useHasAssignees(link: WindowLink): boolean {
  const [found, setFound] = useState(false);
  const assigned = useLinkCount(link, found ? undefined : {filter: [{kind: 'assignee', userId: null}], not: true});
  if (assigned) setFound(true);
  return found;
}
