import {useEffect, useEffectEvent} from 'react';
import {cellText} from '../../../../zero-schema/sheets/records/cell.ts';
import {setCell} from '../../../../zero-schema/sheets/records/verbs.ts';
import {useCommands} from '../../../core/commands/commands.ts';
import {typingTaker} from '../../../core/commands/keys.ts';
import {useVerbs} from '../../../core/sync/use-verbs.ts';
import {isDeciding} from '../../records/in-hand.tsx';
import {useSheet} from '../../records/sheet-context.ts';
import {useGrid} from '../grid-context.ts';
import {ROW_NUMBER} from '../layout.ts';
import {CELL_TYPES} from '../types/cell-types.ts';
import {useEdits} from './use-edits.ts';

/** The ways into the editor: typing, Enter, F2, a double click, and a request from elsewhere on the screen. */
export function useEditKeys(): void {
  const sheet = useSheet();
  const {view, store, readOnly} = sheet;
  const {layout, draft} = useGrid();
  const {begin} = useEdits();
  const {act} = useVerbs();

  function edit(): void {
    const cursor = view.cursor.get();
    if (cursor && layout.editableColumn(cursor.columnId)) begin(cursor);
  }

  function press(): void {
    const cursor = view.cursor.get();
    const row = store.get(cursor?.recordId);
    if (!cursor || !row) return;
    const column = layout.editableColumn(cursor.columnId);
    const text = column && CELL_TYPES[column.type].toggle?.(cellText(row.record, column.id));
    if (!column) layout.element(cursor)?.querySelector('button')?.click();
    else if (text === undefined || readOnly) begin(cursor);
    else void act(setCell, {...cursor, text});
  }

  const takeTyping = useEffectEvent(({target, key}: KeyboardEvent): boolean => {
    const cursor = view.cursor.get();
    const column = cursor && layout.editableColumn(cursor.columnId);
    if (!cursor || !column || readOnly || !(target instanceof Element) || !layout.ownsKeys(target)) return false;
    const type = CELL_TYPES[column.type];
    // Space opens the organisation's page, or ticks.
    if (!type.takesTyping || key === ' ' || isDeciding(sheet, cursor)) return false;
    begin(cursor, true);
    return true;
  });
  const beginIfWanted = useEffectEvent(() => {
    const wanted = view.wanted.get();
    if (wanted?.editFrom === undefined) return;
    const isCommandCell = layout.columnIds.includes(wanted.editFrom) && !layout.editableColumn(wanted.editFrom);
    begin(wanted, true, isCommandCell ? wanted.editFrom : ROW_NUMBER);
    view.wanted.set(null);
  });
  const editUnderPointer = useEffectEvent(({target}: MouseEvent) => {
    if (layout.cellAt(target) && !(target as Element).closest('input, button')) edit();
  });

  useEffect(() => {
    const done = new AbortController();
    layout.frame?.addEventListener('dblclick', editUnderPointer, done);
    typingTaker.set(takeTyping);
    const stops = [view.wanted.subscribe(beginIfWanted), draft.subscribe(() => view.typing.set(draft.get() !== null))];
    return () => {
      for (const stop of stops) stop();
      done.abort();
      typingTaker.set(null);
      view.typing.set(false);
    };
  }, [view, layout, draft]);

  useCommands(
    [
      {label: 'Edit the cell', group: 'Edit', keys: ['f2'], run: edit},
      {label: 'Edit, tick or press the cell', group: 'Edit', keys: ['enter', ' '], keyOnly: true, run: press},
      {label: 'New line in a cell', group: 'Edit', keys: ['shift+enter'], keyOnly: true, run: edit},
    ],
    {priority: -1, where: layout.ownsKeys},
  );
}
