import {Search} from 'lucide-react';
import {type KeyboardEvent, type ReactNode, useRef} from 'react';
import {flushSync} from 'react-dom';
import {useCommands} from '../../core/commands/commands.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useCondition} from './use-condition.ts';
import {useDraft} from './use-draft.ts';

export function SearchBox(): ReactNode {
  const {sheet, view} = useSheet();
  const field = useRef<HTMLInputElement>(null);
  const [condition, set] = useCondition(['search']);
  const search = (text: string): void => set(text.trim() ? {kind: 'search', text} : undefined);
  const [text, setText] = useDraft(condition?.text ?? '', search);
  function begin(): void {
    field.current?.focus();
    field.current?.select();
  }
  useCommands([{label: 'Search the records', group: 'Find', keys: ['mod+f', '/'], run: begin}]);

  /** Enter keeps the search and Escape drops it. Both go back to the grid. */
  async function leave({key, nativeEvent}: KeyboardEvent): Promise<void> {
    if ((key !== 'Enter' && key !== 'Escape') || nativeEvent.isComposing) return;
    const kept = key === 'Enter' ? text : '';
    setText(kept);
    flushSync(() => search(kept));
    await view.arranged();
    if (document.activeElement !== field.current) return;
    const cursor = view.cursor.get();
    const recordId = cursor?.recordId ?? view.shown.get().idAt(0);
    if (recordId) view.goTo(recordId, cursor?.columnId ?? sheet.nameColumnId ?? '');
  }
  return (
    <label className="search-box" title="Search the records (/)">
      <Search size={14} />
      <input
        ref={field}
        className="input"
        type="search"
        aria-label="Search the records"
        placeholder="Search"
        maxLength={200}
        value={text}
        onChange={event => setText(event.target.value)}
        onKeyDown={leave}
      />
    </label>
  );
}
