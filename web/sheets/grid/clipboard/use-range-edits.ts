import type {ArgsOf} from '../../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {checkEditSize, MAX_EDIT_BYTES} from '../../../../zero-schema/sheets/editing/limits.ts';
import {setCells} from '../../../../zero-schema/sheets/editing/verbs.ts';
import {cellText, hasNoData} from '../../../../zero-schema/sheets/records/cell.ts';
import {useVerbs} from '../../../core/sync/use-verbs.ts';
import {messageOf} from '../../../core/widgets/format.ts';
import {complain, tell} from '../../../core/widgets/toasts.tsx';
import {useSheet} from '../../records/sheet-context.ts';
import {useGrid} from '../grid-context.ts';
import type {Block} from './clipboard-text.ts';

type Write = Omit<ArgsOf<typeof setCells>, 'sheetId'>;

export type RangeEdits = {
  /** The text of the range's data cells. */
  read(): Block;
  paste(block: Block): void;
  clear(gesture?: 'clear' | 'cut'): void;
  fillDown(): void;
};

const MEGABYTE = 1024 * 1024;

/** What can be done to the selected cells. Each is one verb, and so one step to undo. */
export function useRangeEdits(): RangeEdits {
  const {sheet, store, view, readOnly} = useSheet();
  const {layout, ranges} = useGrid();
  const {call} = useVerbs();

  const dataIds = (ids: readonly string[] = []): string[] => layout.dataColumns([...ids]).map(column => column.id);
  const editableIds = (ids: readonly string[] = []): string[] => ids.filter(id => layout.editableColumn(id));
  const textsOf = (recordId: string | undefined, columnIds: string[]): string[] =>
    columnIds.map(id => cellText(store.get(recordId)?.record ?? {cells: {}}, id));

  /** False, after saying why, when it cannot be sent. */
  function write(change: Write): boolean {
    try {
      if (readOnly) throw new Error(readOnly);
      checkEditSize(Math.max(change.recordIds.length, change.rows.length), change.columnIds.length);
      if (new Blob([JSON.stringify(change)]).size > MAX_EDIT_BYTES) {
        throw new Error(
          `That is more than ${MAX_EDIT_BYTES / MEGABYTE} MB of text. Nothing was changed: do it in parts, or import it as a file.`,
        );
      }
    } catch (error) {
      complain(messageOf(error));
      return false;
    }
    call(setCells, {sheetId: sheet.id, ...change}).then(
      ({added}) => added > 0 && tell(`Added ${counted(added, 'record')} at the end of the sheet.`),
      error => complain(messageOf(error)),
    );
    return true;
  }

  /** Gives the reason when there is nowhere to put it. */
  function place(block: Block): string | undefined {
    const width = block[0]?.length ?? 0;
    if (width === 0) return 'The clipboard holds no text.';
    const {recordIds: shown, columnIds: all} = layout;
    const span = ranges.current() ?? (shown.length === 0 ? {top: 0, bottom: 0, columnIds: all} : undefined);
    const selected = dataIds(span?.columnIds);
    if (!span || !selected[0]) return 'Choose a data cell to paste into.';
    const room = dataIds(all.slice(all.indexOf(selected[0])));
    if (width > room.length) {
      return `The clipboard has ${counted(width, 'column')}, and there is room for ${room.length} from here. Nothing was changed: show or add more under Columns.`;
    }
    // A block that fits a range a whole number of times fills it.
    const height = span.bottom - span.top + 1;
    const isRange = ranges.span.get() !== null;
    const columnIds = isRange && selected.length % width === 0 ? selected : room.slice(0, width);
    const locked = layout.dataColumns(columnIds).find(({id}) => !layout.editableColumn(id));
    if (locked) return `${locked.name} cannot be typed into, so nothing was pasted.`;
    const recordIds = shown.slice(span.top, span.top + (height % block.length === 0 ? height : block.length));
    if (block.length > recordIds.length && !store.loaded.get())
      return 'The sheet is still loading. Paste again in a moment.';
    const rows = block.map(row => columnIds.map((_, index) => row[index % width] ?? ''));
    const corner = (at: number) => ({recordId: recordIds.at(at) ?? '', columnId: columnIds.at(at) ?? ''});
    if (write({recordIds, columnIds, rows, gesture: 'paste'}) && view.cursor.get())
      ranges.select(corner(0), corner(-1));
    return undefined;
  }

  function paste(block: Block): void {
    const problem = place(block);
    if (problem) complain(problem);
  }

  function clear(gesture: 'clear' | 'cut' = 'clear'): void {
    const columnIds = editableIds(ranges.current()?.columnIds);
    const recordIds = ranges.recordIds().filter(id => {
      const record = store.get(id)?.record;
      return record && columnIds.some(column => cellText(record, column) !== '' || hasNoData(record, column));
    });
    if (recordIds.length > 0) write({recordIds, columnIds, rows: [columnIds.map(() => '')], gesture});
  }

  function fillDown(): void {
    const span = ranges.current();
    const columnIds = editableIds(span?.columnIds);
    if (!span || columnIds.length === 0) return;
    // A single row is filled from the one above it.
    const from = span.top === span.bottom ? span.top - 1 : span.top;
    if (from < 0) return;
    const recordIds = layout.recordIds.slice(from + 1, span.bottom + 1);
    write({recordIds, columnIds, rows: [textsOf(layout.recordIds[from], columnIds)], gesture: 'fill'});
  }

  function read(): Block {
    const columnIds = dataIds(ranges.current()?.columnIds);
    return columnIds.length > 0 ? ranges.recordIds().map(id => textsOf(id, columnIds)) : [];
  }

  return {read, paste, clear, fillDown};
}
