import type {ArgsOf} from '../../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../../zero-schema/core/words.ts';
import {checkEditSize, MAX_EDIT_BYTES} from '../../../../zero-schema/sheets/editing/limits.ts';
import {setCells} from '../../../../zero-schema/sheets/editing/verbs.ts';
import type {Answers} from '../../../../zero-schema/sheets/records/window.ts';
import {useVerbs} from '../../../core/sync/use-verbs.ts';
import {messageOf} from '../../../core/widgets/format.ts';
import {complain, tell} from '../../../core/widgets/toasts.tsx';
import {cellsAtHand, cellsIn} from '../../records/reach.ts';
import {useSheet} from '../../records/sheet-context.ts';
import {useGrid} from '../grid-context.ts';
import type {Block} from './clipboard-text.ts';

type Write = Omit<ArgsOf<typeof setCells>, 'sheetId'>;

export type RangeEdits = {
  /** The text of the range's data cells. It is a promise when some of their rows are not at hand. */
  read(): Block | Promise<Block>;
  paste(block: Block): void;
  clear(gesture?: 'clear' | 'cut'): void;
  fillDown(): void;
};

const idsOf = (rows: Answers['cells']): string[] => rows.map(({id}) => id);
const textsOf = (rows: Answers['cells']): Block => rows.map(({texts}) => texts);

const MEGABYTE = 1024 * 1024;

/** What can be done to the selected cells. Each is one verb, and so one step to undo. */
export function useRangeEdits(): RangeEdits {
  const open = useSheet();
  const {sheet, store, view, readOnly} = open;
  const {layout, ranges} = useGrid();
  const {call} = useVerbs();

  const dataIds = (ids: readonly string[] = []): string[] => layout.dataColumns([...ids]).map(column => column.id);
  const editableIds = (ids: readonly string[] = []): string[] => ids.filter(id => layout.editableColumn(id));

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
  async function place(block: Block): Promise<string | undefined> {
    const width = block[0]?.length ?? 0;
    if (width === 0) return 'The clipboard holds no text.';
    const {shown, columnIds: all} = layout;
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
    const count = height % block.length === 0 ? height : block.length;
    checkEditSize(count, columnIds.length);
    if (shown.length === 0 && !store.loaded.get()) return 'The sheet is still loading. Paste again in a moment.';
    const recordIds = shown.length === 0 ? [] : idsOf(await cellsIn(open, {fromId: shown.idAt(span.top), count}));
    const rows = block.map(row => columnIds.map((_, index) => row[index % width] ?? ''));
    const corner = (at: number) => ({recordId: recordIds.at(at) ?? '', columnId: columnIds.at(at) ?? ''});
    if (write({recordIds, columnIds, rows, gesture: 'paste'}) && view.cursor.get())
      ranges.select(corner(0), corner(-1));
    return undefined;
  }

  async function clear(gesture: 'clear' | 'cut'): Promise<undefined> {
    const [stretch, columnIds] = [ranges.stretch(), editableIds(ranges.current()?.columnIds)];
    if (!stretch || columnIds.length === 0) return;
    const recordIds = idsOf((await cellsIn(open, stretch, columnIds)).filter(({isBlank}) => !isBlank));
    if (recordIds.length > 0) write({recordIds, columnIds, rows: [columnIds.map(() => '')], gesture});
  }

  async function fillDown(): Promise<undefined> {
    const span = ranges.current();
    const columnIds = editableIds(span?.columnIds);
    if (!span || columnIds.length === 0) return;
    // A single row is filled from the one above it.
    const from = span.top === span.bottom ? span.top - 1 : span.top;
    if (from < 0) return;
    checkEditSize(span.bottom - from, columnIds.length);
    const [fromId, toId] = [from, span.bottom].map(place => layout.shown.idAt(place));
    const [first, ...rest] = await cellsIn(open, {fromId, toId}, columnIds);
    if (first) write({recordIds: idsOf(rest), columnIds, rows: [first.texts], gesture: 'fill'});
  }

  function read(): Block | Promise<Block> {
    const [stretch, columnIds] = [ranges.stretch(), dataIds(ranges.current()?.columnIds)];
    if (!stretch || columnIds.length === 0) return [];
    const atHand = cellsAtHand(open, stretch, columnIds);
    return atHand ? textsOf(atHand) : cellsIn(open, stretch, columnIds).then(textsOf);
  }

  const sayWhyNot = (attempt: Promise<string | undefined>): void =>
    void attempt.catch(messageOf).then(problem => problem && complain(problem));
  return {
    read,
    paste: block => sayWhyNot(place(block)),
    clear: (gesture = 'clear') => sayWhyNot(clear(gesture)),
    fillDown: () => sayWhyNot(fillDown()),
  };
}
