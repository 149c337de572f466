import type {ColDef} from 'ag-grid-community';
import {type ComponentType, createContext, type ReactNode, use} from 'react';
import type {OpenSheet} from '../../sheets/records/sheet-context.ts';
import type {Line, Surface} from '../../sheets/records/surface.ts';

type Page = {path: string; Page: ComponentType};

/** Places where a feature can add to the screen. Those that begin with "sheet" can use `useSheet`. */
export type SlotName =
  /** On every signed-in page, with no place of its own: commands, dialogs, listeners. */
  | 'everywhere'
  | 'headerEnd'
  | 'accountMenu'
  | 'homeActions'
  | 'homeSections'
  | 'sheetTitle'
  | 'sheetHeaderCentre'
  | 'sheetHeaderEnd'
  | 'sheetBanner'
  /** Beside whatever the sheet is showing. */
  | 'sheetPanel'
  /** The rest are there only while the grid is. */
  | 'sheetPackMenu'
  /** `MenuItem`s in the context menu of the row under the cursor. */
  | 'sheetRowMenu'
  | 'sheetToolbarStart'
  | 'sheetToolbarEnd'
  | 'sheetFoot'
  | 'sheetOverlay';

/** One part of the product's screens. `features.ts` lists them. */
export type WebFeature = {
  name: string;
  /** Pages that need no sign-in. */
  openPages?: readonly Page[];
  pages?: readonly Page[];
  /** Screens that take the grid's place, at /sheets/:id/<path>. */
  sheetPages?: readonly (Page & {hints?: Surface['hints']})[];
  /** The first that fits a sheet and bundle supplies the grid's columns and the block under an open row. */
  surfaces?: readonly Surface[];
  /** Columns that follow the surface's own. */
  gridColumns?(sheet: OpenSheet, allColumns: boolean): ColDef<Line>[];
  slots?: Partial<Record<SlotName, ComponentType>>;
};

export const FeaturesContext = createContext<readonly WebFeature[]>([]);

export const useFeatures = (): readonly WebFeature[] => use(FeaturesContext);

export function Slot({name}: {name: SlotName}): ReactNode {
  return useFeatures().map(feature => {
    const Part = feature.slots?.[name];
    return Part && <Part key={feature.name} />;
  });
}
