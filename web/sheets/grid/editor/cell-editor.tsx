import {
  type FocusEvent,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
} from 'react';
import {useStore} from '../../../core/widgets/store.ts';
import {useSheet} from '../../records/sheet-context.ts';
import {type Draft, useGrid} from '../grid-context.ts';
import {CELL_TYPES} from '../types/cell-types.ts';
import {ARROWS} from '../use-moves.ts';
import {DraftNotice} from './draft-notice.tsx';
import {useEdits} from './use-edits.ts';
import {useOverCell} from './use-over-cell.ts';

function Editor({edit}: {edit: Draft}): ReactNode {
  const {layout, draft} = useGrid();
  const {finish, cancel} = useEdits();
  const column = useSheet().columns.find(({id}) => id === edit.columnId);
  const {Aid, cycle} = CELL_TYPES[column?.type ?? 'text'];
  const box = useRef<HTMLFieldSetElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const setText = (text: string): void => draft.set({...edit, text});

  useOverCell(box, edit.recordId, edit.columnId);
  useLayoutEffect(() => {
    field.current?.focus({preventScroll: true});
    // The key that is being pressed replaces what is selected. If it turns out to type nothing, the text is intact.
    const end = field.current?.value.length ?? 0;
    field.current?.setSelectionRange(draft.get()?.typedOver ? 0 : end, end);
  }, [draft]);
  const leaveByPointer = useEffectEvent(({target}: PointerEvent) => {
    if (target instanceof Node && !box.current?.contains(target)) finish(null);
  });
  useEffect(() => {
    const done = new AbortController();
    window.addEventListener('pointerdown', leaveByPointer, {capture: true, signal: done.signal});
    window.addEventListener(
      'beforeunload',
      event => draft.get()?.text !== draft.get()?.base && event.preventDefault(),
      done,
    );
    return () => done.abort();
  }, [draft]);

  function onBlur({relatedTarget}: FocusEvent): void {
    // With no target, the window has lost the focus, perhaps to fetch something to paste.
    if (!relatedTarget || box.current?.contains(relatedTarget)) return;
    if (layout.frame?.contains(relatedTarget)) field.current?.focus({preventScroll: true});
    else queueMicrotask(() => finish(null));
  }

  function actionFor({key, shiftKey, altKey, ctrlKey, metaKey, target}: KeyboardEvent): (() => void) | undefined {
    const arrow = shiftKey || ctrlKey || metaKey || altKey ? undefined : ARROWS[key.toLowerCase()];
    if (key === 'Escape') return cancel;
    if (key === 'Enter' && target instanceof HTMLInputElement) return () => finish([1, 0]);
    if (target !== field.current) return undefined;
    if (key === 'F2') return () => draft.set({...edit, typedOver: !edit.typedOver});
    if (key === 'Tab') return () => finish([0, shiftKey ? -1 : 1]);
    if (key === 'Enter' && !(shiftKey || altKey || ctrlKey || metaKey)) return () => finish([1, 0]);
    // Unlike setting the value, this keeps the text box's own undo.
    if (key === 'Enter') return () => document.execCommand('insertLineBreak');
    const cycled = arrow?.[0] && column ? cycle?.(edit.text, column, arrow[0]) : undefined;
    if (cycled !== undefined) return () => setText(cycled);
    return arrow && edit.typedOver && !edit.text.includes('\n') ? () => finish(arrow) : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const action = event.nativeEvent.isComposing ? undefined : actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  return (
    <fieldset
      ref={box}
      className="cell-editor ag-cell-inline-editing"
      tabIndex={-1}
      onBlur={onBlur}
      onKeyDown={onKeyDown}
    >
      <textarea
        ref={field}
        aria-label={`Edit ${column?.name ?? 'the cell'}`}
        rows={Math.min(8, edit.text.split('\n').length)}
        spellCheck={false}
        value={edit.text}
        onChange={event => setText(event.target.value)}
      />
      <DraftNotice edit={edit} />
      <div className="editor-aid stack">
        {column && (
          <Aid
            text={edit.text}
            column={column}
            setText={text => {
              setText(text);
              if (document.activeElement instanceof HTMLButtonElement) field.current?.focus();
            }}
            save={text => {
              setText(text);
              finish([0, 0]);
            }}
          />
        )}
      </div>
    </fieldset>
  );
}

export function CellEditor(): ReactNode {
  const edit = useStore(useGrid().draft);
  return edit && <Editor key={`${edit.recordId} ${edit.columnId}`} edit={edit} />;
}
