import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {withCell} from '../../../zero-schema/sheets/records/cell.ts';
import type {FirstScreen} from '../../../zero-schema/sheets/records/first-screen.ts';
import type {RowStore} from './row-store.ts';
import type {Cursor} from './row-view.ts';

const standIns = new WeakSet<SheetRecord>();

function putStandIn(store: RowStore, record: SheetRecord): void {
  standIns.add(record);
  store.putRecord(record);
}

function standInFor(store: RowStore, recordId: string): SheetRecord | undefined {
  const record = store.get(recordId)?.record;
  return record && standIns.has(record) ? record : undefined;
}

/** Fills an empty store with a first screen. Whatever sync has not replaced once the sheet is loaded has since gone. */
export function standIn(
  store: RowStore,
  {records, states}: Pick<FirstScreen, 'records' | 'states'>,
): (() => void) | undefined {
  if (store.size.get() > 0 || store.loaded.get()) return;
  for (const record of records) putStandIn(store, record);
  for (const {recordId, bundleKey, packs} of states) store.putStates(recordId, bundleKey, packs);
  store.commit();
  return store.loaded.subscribe(() => {
    for (const {recordId, bundleKey, packs} of states)
      if (store.statesOf(recordId, bundleKey) === packs) store.putStates(recordId, bundleKey, undefined);
    for (const {id} of records) if (standInFor(store, id)) store.removeRecord(id);
    store.commit();
  });
}

/** Zero can predict an edit only on a record that it holds. Until then, this shows what was typed. */
export function showOnStandIn(store: RowStore, {recordId, columnId}: Cursor, text: string): void {
  const record = standInFor(store, recordId);
  if (!record) return;
  putStandIn(store, {...record, ...withCell(record, columnId, {text, source: null})});
  store.commit();
}
