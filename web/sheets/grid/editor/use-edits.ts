import {flushSync} from 'react-dom';
import {cellText} from '../../../../zero-schema/sheets/records/cell.ts';
import {setCell} from '../../../../zero-schema/sheets/records/verbs.ts';
import {ApiError} from '../../../core/sync/api.ts';
import {useVerbs} from '../../../core/sync/use-verbs.ts';
import {messageOf} from '../../../core/widgets/format.ts';
import {complain} from '../../../core/widgets/toasts.tsx';
import type {OpenSheet} from '../../records/open-sheet.ts';
import type {Cursor} from '../../records/row-view.ts';
import {useSheet} from '../../records/sheet-context.ts';
import {type Draft, useGrid} from '../grid-context.ts';
import {type Step, stepFrom} from '../use-moves.ts';

/** Why a draft cannot be saved just now. */
export function obstacleTo({readOnly, store, columns}: OpenSheet, {recordId, columnId}: Cursor): string | null {
  if (!store.get(recordId)) return 'This record has been archived.';
  return columns.some(column => column.id === columnId) ? readOnly : 'This column has been deleted.';
}

export type Edits = {
  /** Opens the editor before it returns, so the key that is being pressed lands in it. */
  begin(cell: Cursor, typedOver?: boolean, backTo?: string): void;
  /** Saves the draft and moves on. With null the focus is left where it has gone. */
  finish(step: Step | null): void;
  cancel(): void;
  /** Saves the draft over what a colleague wrote while it was open. */
  override(): void;
};

export function useEdits(): Edits {
  const sheet = useSheet();
  const {view, store} = sheet;
  const {layout, ranges, draft} = useGrid();
  const {call} = useVerbs();

  function begin({recordId, columnId}: Cursor, typedOver = false, backTo?: string): void {
    const row = store.get(recordId);
    if (sheet.readOnly) complain(sheet.readOnly);
    if (!row || draft.get() || sheet.readOnly) return;
    const base = cellText(row.record, columnId);
    ranges.collapse();
    layout.reveal({recordId, columnId});
    // Otherwise a cell that is drawn a moment from now would take the focus back.
    layout.api?.clearFocusedCell();
    flushSync(() => draft.set({recordId, columnId, base, text: base, typedOver, backTo}));
  }

  function close({recordId, columnId, backTo}: Draft, step: Step | null): void {
    flushSync(() => draft.set(null));
    if (!step || layout.rowOf(recordId) < 0) return;
    ranges.moveTo(backTo ? {recordId, columnId: backTo} : stepFrom(layout, {recordId, columnId}, step));
  }

  function save(edit: Draft): void {
    const {recordId, columnId, text} = edit;
    store.showOnStandIn(recordId, columnId, text);
    call(setCell, {recordId, columnId, text, seen: edit.base}).catch(error => {
      store.showOnStandIn(recordId, columnId, edit.base);
      const refusal = messageOf(error);
      if (error instanceof ApiError && error.code === 'unconfirmed') return complain(refusal);
      // The editor comes back with the text, unless the person has gone on to other work.
      const cursor = view.cursor.get();
      const nearby = !cursor || Math.abs(layout.rowOf(cursor.recordId) - layout.rowOf(recordId)) <= 1;
      const mendable = error instanceof ApiError && error.code !== 'forbidden' && layout.frame?.isConnected;
      if (mendable && nearby && !draft.get()) draft.set({...edit, typedOver: false, refusal});
      else complain(`${refusal} Not saved: “${text.slice(0, 300)}”`);
    });
  }

  function heldNow({recordId, columnId}: Cursor): string {
    const row = store.get(recordId);
    return row ? cellText(row.record, columnId) : '';
  }

  function override(): void {
    const edit = draft.get();
    if (edit) draft.set({...edit, base: heldNow(edit), refusal: undefined});
    finish([0, 0]);
  }

  function finish(step: Step | null): void {
    const edit = draft.get();
    if (!edit) return;
    // A draft that was never touched must not write the old text over a colleague's new one.
    const changed = edit.text !== edit.base;
    if (changed && (obstacleTo(sheet, edit) || ![edit.base, edit.text].includes(heldNow(edit)))) return;
    if (changed) save(edit);
    close(edit, step);
  }

  function cancel(): void {
    const edit = draft.get();
    if (edit) close(edit, [0, 0]);
  }

  return {begin, finish, cancel, override};
}
