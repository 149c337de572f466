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
  const lines = useMemo(
    () =>
      shown.map(id => {
        const line = made.get(id) ?? {id, recordId: id, isBlock: false};
        made.set(id, line);
        return line;
      }),
    [shown, made],
  );
  const block = useMemo(() => openId && {id: blockLineId(openId), recordId: openId, isBlock: true}, [openId]);
  return useMemo(() => {
    const at = block ? shown.indexOf(block.recordId) : -1;
    return block && at >= 0 ? lines.toSpliced(at + 1, 0, block) : lines;
  }, [shown, lines, block]);
}
