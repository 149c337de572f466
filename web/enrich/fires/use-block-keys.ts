import {type RefObject, useCallback, useRef} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';

const CONTROLS = ':is(button, input, a[href], summary):not(:disabled, [tabindex="-1"])';
const group = 'In an open row';

/** Escape closes a block. The grid's Tab goes into it, and Shift+Tab from its first control comes back. */
export function useBlockKeys(recordId: string): RefObject<HTMLDivElement | null> {
  const {view} = useSheet();
  const block = useRef<HTMLDivElement>(null);
  const where = useCallback((target: Element) => target === block.current?.querySelector(CONTROLS), []);
  const back = (): void => view.goTo(recordId);
  function close(): void {
    view.open.set(null);
    back();
  }
  useCommands([{label: 'Close the row', group, keys: ['escape'], run: close}], {priority: 1});
  useCommands([{label: 'Back to the row', group, keys: ['shift+tab'], keyOnly: true, run: back}], {priority: 1, where});
  return block;
}
