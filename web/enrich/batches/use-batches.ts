import {useQuery} from '@rocicorp/zero/react';
import {counted} from '../../../zero-schema/core/words.ts';
import {type Batch, gateWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {bundlesOf} from '../../../zero-schema/packs.ts';
import {queries} from '../../../zero-schema/queries.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';

/** A batch that this person chose to look at in place of their own active fire, until they next fire. */
const followed = new Store<{batchId: string; inPlaceOf: string | undefined} | null>(null);

export type SheetBatches = {
  /** Everybody's bulk fires, newest first. */
  history: readonly Batch[];
  /** The one whose counts the toolbar shows. */
  shown: Batch | undefined;
  follow(batch: Batch, filter?: Filter): void;
  nameOf(batch: Batch): string;
};

export function useBatches(): SheetBatches {
  const {sheet, packs, bundle, view} = useSheet();
  const [{filter}, update] = useViewState();
  const [history] = useQuery(queries.batches.history({sheetId: sheet.id}));
  const [active] = useQuery(queries.batches.active({sheetId: sheet.id}));
  const chosen = useStore(followed);
  // While one of a batch's counts is the filter, mending its rows one by one does not take the counts away.
  const filteredBy = filter.find(condition => condition.kind === 'outcome')?.batchId;
  const wanted = filteredBy ?? (chosen?.inPlaceOf === active?.id ? chosen?.batchId : undefined);
  const candidates = [history.find(({id}) => id === wanted), active];
  return {
    history,
    shown: candidates.find(batch => batch?.bundleKey === bundle.key),
    follow(batch, next = filter.filter(condition => !('bundleKey' in condition))) {
      followed.set({batchId: batch.id, inPlaceOf: active?.id});
      if (batch.bundleKey !== bundle.key) view.open.set(null);
      update({bundleKey: batch.bundleKey, filter: next});
    },
    nameOf({bundleKey, orders}) {
      const own = bundlesOf(packs).find(({key}) => key === bundleKey);
      const isWhole =
        own?.packs.length === orders.length && orders.every(({packKey}) => own.packs.some(({key}) => key === packKey));
      if (isWhole || orders.length === 0) return own?.name ?? bundleKey;
      return orders.length > 1 ? counted(orders.length, 'column') : (orders[0]?.packName ?? bundleKey);
    },
  };
}

/** Why firing on many rows is still locked for the pack on screen, or null. */
export function useGate(): string | null {
  const {sheet, bundle} = useSheet();
  const packKeys = bundle.packs.map(({key}) => key);
  const [proof] = useQuery(queries.batches.proof({sheetId: sheet.id, packKeys}));
  const [history] = useQuery(queries.batches.history({sheetId: sheet.id}));
  const isTried = history.some(
    ({isTrial, found, orders}) => isTrial && found > 0 && orders.some(({packKey}) => packKeys.includes(packKey)),
  );
  return proof || isTried ? null : gateWords(bundle.name);
}
