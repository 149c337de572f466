import {useZero} from '@rocicorp/zero/react';
import {counted} from '../../../zero-schema/core/words.ts';
import {type SheetRecord, zql} from '../../../zero-schema/schema.ts';
import {checkEditSize} from '../../../zero-schema/sheets/editing/limits.ts';
import {addRecord, archiveRecords, duplicateRecords} from '../../../zero-schema/sheets/editing/verbs.ts';
import type {Command} from '../../core/commands/commands.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import type {OpenSheet} from '../records/open-sheet.ts';
import {cellsIn} from '../records/reach.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';
import {ROW_NUMBER} from './layout.ts';

type Side = 1 | -1;

/** A place in the sheet's order next to a record, or at the end. It is random, so it tells the new row from a colleague's. */
function positionBeside({store, view}: OpenSheet, recordId: string | undefined, side: Side): number {
  const near = view.shown
    .get()
    .known(0, Infinity)
    .flatMap(id => store.get(id)?.record.position ?? []);
  const from = (store.get(recordId)?.record.position ?? Math.max(view.lastPosition, ...near)) * side;
  // Imported records stand one apart, so no further than that is safe where the next is not at hand.
  const next = Math.min(
    Math.floor(from) + 1,
    ...near.map(position => position * side).filter(position => position > from),
  );
  return (from + (next - from) * (0.4 + Math.random() / 5)) * side;
}

/** Adds a record beside another, or at the end, and puts the cursor on it. */
export function useAddRecord(): (besideId?: string, side?: Side) => Promise<void> {
  const open = useSheet();
  const {sheet, store, view} = open;
  const {layout} = useGrid();
  const {act} = useVerbs();
  const zero = useZero();
  return async (besideId, side = 1) => {
    if (!besideId && !store.loaded.get()) return complain('The sheet is still loading. Try again in a moment.');
    const position = positionBeside(open, besideId, side);
    const saved = act(addRecord, {sheetId: sheet.id, position});
    // The predicted row shows at once, well before the server names it.
    const predicted = zero.materialize(zql.records.where('sheetId', sheet.id).where('position', position).one());
    let isShown = false;
    function show(recordId: string): void {
      if (isShown) return;
      isShown = true;
      view.add({id: recordId, besideId, side}, saved);
      view.goTo(recordId, layout.columnIds.find(each => layout.editableColumn(each)) ?? ROW_NUMBER);
    }
    predicted.addListener(record => {
      if (!record || isShown) return;
      store.standIn([{id: record.id, record: record as SheetRecord, states: {}}]);
      show(record.id);
    });
    const result = await saved;
    predicted.destroy();
    if (result) show(result.recordId);
  };
}

export function useRecordCommands(): Command[] {
  const open = useSheet();
  const {sheet, view, readOnly} = open;
  const {layout, ranges} = useGrid();
  const {call} = useVerbs();
  const add = useAddRecord();
  const count = useSelected(ranges.span, span => (span ? span.bottom - span.top + 1 : 1));
  const hasCursor = useSelected(view.cursor, cursor => cursor !== null);
  const which = count === 1 ? 'record' : counted(count, 'record');

  async function onSelected(change: (recordIds: string[]) => Promise<unknown>): Promise<void> {
    try {
      checkEditSize(count);
      const stretch = ranges.stretch();
      if (stretch) await change((await cellsIn(open, stretch)).map(({id}) => id));
    } catch (error) {
      complain(messageOf(error));
    }
  }
  async function archive(recordIds: string[]): Promise<void> {
    const span = ranges.current();
    const next = span && (layout.shown.idAt(span.bottom + 1) ?? layout.shown.idAt(span.top - 1));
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
