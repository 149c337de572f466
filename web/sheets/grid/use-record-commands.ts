import {counted} from '../../../zero-schema/core/words.ts';
import {checkEditSize} from '../../../zero-schema/sheets/editing/limits.ts';
import {addRecord, archiveRecords, duplicateRecords} from '../../../zero-schema/sheets/editing/verbs.ts';
import type {Command} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import type {RowStore} from '../records/row-store.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';
import {ROW_NUMBER} from './layout.ts';

type Side = 1 | -1;

/** A place in the sheet's order next to a record, or at the end. It is random, so it tells the new row from a colleague's. */
function positionBeside(store: RowStore, recordId: string | undefined, side: Side): number {
  const positions = Array.from(store.all(), row => row.record.position * side);
  const own = store.get(recordId)?.record.position;
  const from = own === undefined ? positions.reduce((a, b) => Math.max(a, b), 0) : own * side;
  const next = positions.reduce(
    (least, position) => (position > from && position < least ? position : least),
    from + 2,
  );
  return (from + (next - from) * (0.4 + Math.random() / 5)) * side;
}

/** Adds a record beside another, or at the end, and puts the cursor on it. */
export function useAddRecord(): (besideId?: string, side?: Side) => Promise<void> {
  const {sheet, store, view} = useSheet();
  const {layout} = useGrid();
  const {act} = useVerbs();
  return async (besideId, side = 1) => {
    if (!store.loaded.get()) return complain('The sheet is still loading. Try again in a moment.');
    const position = positionBeside(store, besideId, side);
    // The predicted row shows at once, well before the server names it.
    const stop = store.subscribe(({ids}) => {
      const id = [...ids].find(each => store.get(each)?.record.position === position);
      if (!id) return;
      stop();
      view.goTo(id, layout.columnIds.find(each => layout.editableColumn(each)) ?? ROW_NUMBER);
    });
    await act(addRecord, {sheetId: sheet.id, position});
    stop();
  };
}

export function useRecordCommands(): Command[] {
  const {sheet, view, readOnly} = useSheet();
  const {layout, ranges} = useGrid();
  const {call} = useVerbs();
  const add = useAddRecord();
  const count = useSelected(ranges.span, span => (span ? span.bottom - span.top + 1 : 1));
  const hasCursor = useSelected(view.cursor, cursor => cursor !== null);
  const which = count === 1 ? 'record' : counted(count, 'record');

  async function onSelected(change: (recordIds: string[]) => Promise<unknown>): Promise<void> {
    try {
      checkEditSize(count);
      await change(ranges.recordIds());
    } catch (error) {
      complain(messageOf(error));
    }
  }
  async function archive(recordIds: string[]): Promise<void> {
    const span = ranges.current();
    const next = span && (layout.recordIds[span.bottom + 1] ?? layout.recordIds[span.top - 1]);
    if (next) view.goTo(next);
    await call(archiveRecords, {sheetId: sheet.id, recordIds});
    tell(`Archived ${counted(recordIds.length, 'record')}. Undo brings ${count === 1 ? 'it' : 'them'} back.`);
  }
  const duplicate = (recordIds: string[]) => call(duplicateRecords, {sheetId: sheet.id, recordIds});
  const beside = (side: Side) => () => add(view.cursor.get()?.recordId, side);

  return [
    {label: 'Add a record above', keys: ['mod+shift+enter'], run: beside(-1)},
    {label: 'Add a record below', keys: ['mod+enter'], run: beside(1)},
    {label: `Duplicate ${which}`, run: () => onSelected(duplicate)},
    {label: `Archive ${which}`, keys: ['mod+delete', 'mod+backspace'], run: () => onSelected(archive)},
  ].map(command => ({...command, group: 'Records', disabled: readOnly !== null || !hasCursor}));
}
