import {type RefObject, useCallback, useRef} from 'react';
import {useCommands} from '../commands/commands.ts';
import {useSheet} from '../sheet/sheet-context.ts';

const CONTROLS = ':is(button, input, a[href], summary):not(:disabled, [tabindex="-1"])';
const group = 'In an open row';

/** Escape closes a block. Tab goes into it from its row's connector cells, and Shift+Tab comes back. */
export function useBlockKeys(recordId: string): RefObject<HTMLDivElement | null> {
  const {view} = useSheet();
  const block = useRef<HTMLDivElement>(null);
  const first = useCallback(() => block.current?.querySelector<HTMLElement>(CONTROLS), []);
  const onStatusCell = useCallback(
    (target: Element) => view.cursor.get()?.recordId === recordId && target.closest('.status-cell') !== null,
    [view, recordId],
  );
  const onFirst = useCallback((target: Element) => target === first(), [first]);
  const back = (): void => view.goTo(recordId);
  function close(): void {
    view.open.set(null);
    back();
  }
  useCommands([{label: 'Close the row', group, keys: ['escape'], run: close}], {priority: 1});
  useCommands([{label: 'Go to its controls', group, keys: ['tab'], keyOnly: true, run: () => first()?.focus()}], {priority: 1, where: onStatusCell});
  useCommands([{label: 'Back to the row', group, keys: ['shift+tab'], keyOnly: true, run: back}], {priority: 1, where: onFirst});
  return block;
}
