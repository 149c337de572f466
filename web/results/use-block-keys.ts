import {type RefObject, useEffect, useRef} from 'react';
import {useCommands} from '../commands/commands.ts';
import {useSheet} from '../sheet/sheet-context.ts';

const CONTROLS = ':is(button, input, a[href], summary):not(:disabled, [tabindex="-1"])';

/** Escape closes a block. Tab goes into it from its row's connector cells, and Shift+Tab comes back. */
export function useBlockKeys(recordId: string): RefObject<HTMLDivElement | null> {
  const {view} = useSheet();
  const block = useRef<HTMLDivElement>(null);
  function close(): void {
    view.open.set(null);
    view.goTo(recordId);
  }
  useCommands([{label: 'Close the row', group: 'In an open row', keys: ['escape'], run: close}], {priority: 1});

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const {key, shiftKey, target} = event;
      const first = key === 'Tab' && block.current?.querySelector<HTMLElement>(CONTROLS);
      if (!first || !(target instanceof Element)) return;
      const onRow = view.cursor.get()?.recordId === recordId && target.closest('.ag-cell:not(.typing-cell)');
      if (shiftKey ? target !== first : !onRow) return;
      event.preventDefault();
      event.stopPropagation();
      if (shiftKey) view.goTo(recordId);
      else first.focus();
    }
    document.addEventListener('keydown', onKeyDown, true);
    return () => document.removeEventListener('keydown', onKeyDown, true);
  }, [view, recordId]);
  return block;
}
