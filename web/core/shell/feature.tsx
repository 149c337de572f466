import {type ComponentType, createContext, type ReactNode, use} from 'react';

export type Page = {path: string; Page: ComponentType};

/** Places where a feature can add to the screen. Those that begin with "sheet" can use `useSheet`. */
export type SlotName =
  /** On every signed-in page, with no place of its own: commands, dialogs, listeners. */
  | 'everywhere'
  | 'headerEnd'
  | 'accountMenu'
  | 'homeActions'
  | 'homeSections'
  | 'sheetTitle'
  /** In place of the tabs, on a sheet that is not a list. */
  | 'sheetHeaderCentre'
  | 'sheetHeaderEnd'
  | 'sheetBanner'
  /** Beside whatever the sheet is showing. */
  | 'sheetPanel'
  /** In What's new: after Check now, and beside the list. Both can use `useUpdatesPlace`. */
  | 'sheetUpdatesToolbar'
  | 'sheetUpdatesSide'
  /** The rest are there only while the grid is. */
  | 'sheetPackMenu'
  /** `MenuItem`s in the context menu of the row under the cursor. */
  | 'sheetRowMenu'
  | 'sheetToolbarStart'
  | 'sheetToolbarEnd'
  | 'sheetFoot'
  | 'sheetOverlay';

/** One part of the product's screens. `web/features.ts` lists them, and an area adds the hooks that it offers. */
export interface WebFeature {
  name: string;
  /** Pages that need no sign-in. */
  openPages?: readonly Page[];
  pages?: readonly Page[];
  slots?: Partial<Record<SlotName, ComponentType>>;
}

export const FeaturesContext = createContext<readonly WebFeature[]>([]);

export const useFeatures = (): readonly WebFeature[] => use(FeaturesContext);

export function Slot({name}: {name: SlotName}): ReactNode {
  return useFeatures().map(feature => {
    const Part = feature.slots?.[name];
    return Part && <Part key={feature.name} />;
  });
}
