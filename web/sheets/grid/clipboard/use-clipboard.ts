import {useEffect, useEffectEvent, useRef} from 'react';
import {counted} from '../../../../zero-schema/core/words.ts';
import {MAX_EDIT_CELLS} from '../../../../zero-schema/sheets/editing/limits.ts';
import type {Command} from '../../../core/commands/commands.ts';
import {messageOf} from '../../../core/widgets/format.ts';
import {complain, tell} from '../../../core/widgets/toasts.tsx';
import {useSheet} from '../../records/sheet-context.ts';
import {useGrid} from '../grid-context.ts';
import {type Block, formatClipboard, formatClipboardHtml, parseClipboard} from './clipboard-text.ts';
import {useRangeEdits} from './use-range-edits.ts';

const FETCHED_KEPT_MS = 15_000;

/** Serves the browser's own copy, cut and paste, and gives the commands that do the same from a menu. */
export function useClipboard(): Command[] {
  const {readOnly, view} = useSheet();
  const {layout} = useGrid();
  const {read, paste, clear, fillDown} = useRangeEdits();

  const fetched = useRef<{range: string; block: Block}>(undefined);

  /** The clipboard takes text only during its own event, so that is raised again once the far rows have come. */
  async function copyOnceFetched(type: string, range: string, block: Promise<Block>): Promise<void> {
    try {
      const ready = {range, block: await block};
      if (range !== JSON.stringify(view.selection.get()))
        return complain('The selection changed, so nothing was copied.');
      fetched.current = ready;
      setTimeout(() => {
        if (fetched.current === ready) fetched.current = undefined;
      }, FETCHED_KEPT_MS);
      if (!document.execCommand(type)) tell(`The cells are ready. Press Ctrl ${type === 'cut' ? 'X' : 'C'} again.`);
    } catch (error) {
      complain(messageOf(error));
    }
  }

  const serve = useEffectEvent((event: ClipboardEvent) => {
    const data = event.clipboardData;
    const focused = document.activeElement ?? document.body;
    const readingText = focused === document.body && getSelection()?.isCollapsed === false;
    if (!data || readingText || !layout.ownsKeys(focused)) return;
    event.preventDefault();
    if (event.type === 'paste') return paste(parseClipboard(data.getData('text/plain')));
    const range = JSON.stringify(view.selection.get());
    const block = fetched.current?.range === range ? fetched.current.block : read();
    fetched.current = undefined;
    if (block instanceof Promise) return void copyOnceFetched(event.type, range, block);
    const cells = block.length * (block[0]?.length ?? 0);
    if (cells === 0) return tell('There is no data cell here to copy.');
    data.setData('text/plain', formatClipboard(block));
    if (cells <= MAX_EDIT_CELLS) data.setData('text/html', formatClipboardHtml(block));
    if (event.type === 'cut') clear('cut');
    else if (cells > 1) tell(`Copied ${counted(cells, 'cell')}.`);
  });
  useEffect(() => {
    const done = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const) document.addEventListener(type, serve, done);
    return () => done.abort();
  }, []);

  /** Raises the same event as the key. Unlike the newer API, it also works on a server without HTTPS. */
  function raise(type: 'copy' | 'cut'): void {
    const cursor = view.cursor.get();
    if (cursor) layout.focus(cursor);
    if (!document.execCommand(type)) complain(`This browser lets Winnow ${type} only with the keyboard.`);
  }
  async function pasteFromMenu(): Promise<void> {
    const text = await navigator.clipboard?.readText().catch(() => undefined);
    if (text === undefined) complain('This browser lets Winnow paste only with the keyboard: press Ctrl V.');
    else paste(parseClipboard(text));
  }

  const disabled = readOnly !== null;
  return [
    {label: 'Cut', group: 'Edit', keys: ['mod+x'], native: true, disabled, run: () => raise('cut')},
    {label: 'Copy', group: 'Edit', keys: ['mod+c'], native: true, run: () => raise('copy')},
    {label: 'Paste', group: 'Edit', keys: ['mod+v'], native: true, disabled, run: pasteFromMenu},
    {label: 'Fill down', group: 'Edit', keys: ['mod+d'], run: fillDown},
    {label: 'Clear', group: 'Edit', keys: ['delete', 'backspace'], run: () => clear()},
  ];
}
