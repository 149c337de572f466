import {useMemo, useState} from 'react';
import {useSheet} from '../sheet/sheet-context.ts';
import type {Line} from '../sheet/surface.ts';
import {useSelected, useStore} from '../ui/store.ts';

export const blockLineId = (recordId: string): string => `${recordId} block`;

/** The grid's rows. A record's line is one object for life, so the grid touches only those that come, go or move. */
export function useLines(): Line[] {
  const {view} = useSheet();
  const shown = useStore(view.shown);
  const openId = useSelected(view.open, open => open?.recordId);
  const [made] = useState(() => new Map<string, Line>());
  return useMemo(() => {
    function lineFor(id: string, recordId: string): Line {
      const line = made.get(id) ?? {id, recordId, isBlock: id !== recordId};
      made.set(id, line);
      return line;
    }
    const lines = shown.map(id => lineFor(id, id));
    const at = openId ? shown.indexOf(openId) : -1;
    if (openId && at >= 0) lines.splice(at + 1, 0, lineFor(blockLineId(openId), openId));
    return lines;
  }, [shown, openId, made]);
}
