import type {FirstScreen} from '../../zero-schema/sheets/first-screen.ts';
import type {RowStore} from './row-store.ts';

/** Fills an empty store with a first screen. Whatever sync has not replaced once the sheet is loaded has since gone. */
export function standIn(
  store: RowStore,
  {records, states}: Pick<FirstScreen, 'records' | 'states'>,
  bundleKey: string,
): (() => void) | undefined {
  if (store.size.get() > 0 || store.loaded.get()) return;
  for (const record of records) store.putRecord(record);
  for (const state of states) if (state.bundleKey === bundleKey) store.putStates(state.recordId, state.packs);
  store.commit();
  return store.loaded.subscribe(() => {
    for (const {recordId, packs} of states)
      if (store.get(recordId)?.states === packs) store.putStates(recordId, undefined);
    for (const record of records) if (store.get(record.id)?.record === record) store.removeRecord(record.id);
    store.commit();
  });
}
