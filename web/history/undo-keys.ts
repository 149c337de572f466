import {redo, undo} from '../../zero-schema/history/verbs.ts';
import {useCommands} from '../commands/commands.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {plural} from '../ui/format.ts';
import {complain, tell} from '../ui/toasts.tsx';

/** Undoes or redoes the person's last change on the open sheet, and says what that was. */
export function useReverse(): (direction: 'undo' | 'redo') => Promise<void> {
  const {sheet} = useSheet();
  const {act} = useVerbs();
  return async direction => {
    const result = await act(direction === 'undo' ? undo : redo, {sheetId: sheet.id});
    if (!result) return;
    const done = `${direction === 'undo' ? 'Undid' : 'Redid'}: ${result.summary}.`;
    const skipped = `Skipped ${plural(result.skipped, 'change')} that somebody has changed since.`;
    if (result.skipped === 0) tell(done);
    else complain(result.reversed > 0 ? `${done} ${skipped}` : `Could not ${direction}: ${result.summary}. ${skipped}`);
  };
}

export function UndoKeys(): null {
  const reverse = useReverse();
  useCommands([
    {label: 'Undo', group: 'Edit', keys: ['mod+z'], run: () => reverse('undo')},
    {label: 'Redo', group: 'Edit', keys: ['mod+shift+z', 'mod+y'], run: () => reverse('redo')},
  ]);
  return null;
}
