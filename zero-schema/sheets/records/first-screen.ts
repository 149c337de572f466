import type {Column, RowOf, Sheet} from '../../schema.ts';
import type {Row} from './window.ts';

/** What a page needs to draw the top of a sheet. It stands in for Zero's rows until they come. */
export type FirstScreen = {
  sheet: Sheet;
  columns: Column[];
  packs: RowOf<'packs'>[];
  accounts: RowOf<'connectorAccounts'>[];
  rows: Row[];
};

/** Under /api. A page's request is served by the preload only if both spell it alike. */
export const firstScreenPath = (sheetId: string): string => `/first-screen?${new URLSearchParams({sheet: sheetId})}`;
