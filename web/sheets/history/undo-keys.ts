import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Command} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import {useSheet} from '../records/sheet-context.ts';

/** Undoes or redoes the person's last change on the open sheet, and says what that was. */
function useReverse(): (direction: 'undo' | 'redo') => Promise<void> {
  const {sheet, columns, store, view} = useSheet();
  const {act} = useVerbs();
  return async direction => {
    const cursor = view.cursor.get();
    const result = await act(direction === 'undo' ? undo : redo, {sheetId: sheet.id});
    if (!result) return;
    if (!result.finished) return tell(`${direction === 'undo' ? 'Undoing' : 'Redoing'}: ${result.summary}…`);
    const {recordId, columnId} = result;
    // Shows the cell that changed, unless the person has moved on or is working through results by letter keys.
    const waiting = cursor === view.cursor.get() && !view.typing.get() && !view.selection.get();
    const onData = columns.some(({id}) => id === cursor?.columnId);
    if (waiting && onData && recordId && columnId && (await store.arrival(recordId)) && cursor === view.cursor.get())
      view.goTo(recordId, columnId);
    const done = `${direction === 'undo' ? 'Undid' : 'Redid'}: ${result.summary}.`;
    const skipped = `Skipped ${counted(result.skipped, 'change')} that somebody has changed since.`;
    if (result.skipped === 0) tell(done);
    else complain(result.reversed > 0 ? `${done} ${skipped}` : `Could not ${direction}: ${result.summary}. ${skipped}`);
  };
}

export function useUndoCommands(): Command[] {
  const reverse = useReverse();
  return [
    {label: 'Undo', group: 'Edit', keys: ['mod+z'], run: () => reverse('undo')},
    {label: 'Redo', group: 'Edit', keys: ['mod+shift+z', 'mod+y'], run: () => reverse('redo')},
  ];
}
