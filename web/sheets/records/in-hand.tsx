import {type ReactNode, useMemo} from 'react';
import {type Bundle, bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {useStore} from '../../core/widgets/store.ts';
import type {OpenSheet} from './open-sheet.ts';
import type {Cursor} from './row-view.ts';
import {SheetContext, useSheet} from './sheet-context.ts';

/** In the whole table, the pack that keys and the toolbar are about. */
export const packInHand = ({filled, unfolded, view}: OpenSheet): Pack | undefined =>
  filled.find(({key}) => key === view.packKey.get()) ?? unfolded ?? filled[0];

export function usePackInHand(): Pack | undefined {
  const sheet = useSheet();
  useStore(sheet.view.packKey);
  return packInHand(sheet);
}

export const packsFilling = ({sheet, filled}: OpenSheet, columnId: string | undefined): Pack[] =>
  filled.filter(({key}) => sheet.targets[key] === columnId);

/** True on a filled column of the open row, where letters decide and do not type. */
export const isDeciding = (sheet: OpenSheet, cursor: Cursor | null): boolean =>
  !sheet.isFocused &&
  cursor !== null &&
  sheet.view.open.get()?.recordId === cursor.recordId &&
  packsFilling(sheet, cursor.columnId).length > 0;

/** Connectors, fires and receipts are spoken of only once somebody has asked to see them. */
export const showsConnectors = ({isFocused, unfolded}: OpenSheet): boolean => isFocused || unfolded !== undefined;

export const alone = (pack: Pack): Bundle => ({key: bundleKeyOf(pack), name: pack.name, packs: [pack]});

/** To the parts within, this bundle is what is being looked for. It must be memoised. */
export function InBundle({bundle, children}: {bundle: Bundle; children: ReactNode}): ReactNode {
  const sheet = useSheet();
  return <SheetContext value={useMemo(() => ({...sheet, bundle}), [sheet, bundle])}>{children}</SheetContext>;
}

export function InPack({pack, children}: {pack: Pack; children: ReactNode}): ReactNode {
  return <InBundle bundle={useMemo(() => alone(pack), [pack])}>{children}</InBundle>;
}
