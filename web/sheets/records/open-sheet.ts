import type {ColDef, ColGroupDef} from 'ag-grid-community';
import type {ComponentType} from 'react';
import type {Column, Sheet} from '../../../zero-schema/schema.ts';
import type {Bundle, Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {Page} from '../../core/shell/feature.tsx';
import type {Row, RowStore} from './row-store.ts';
import type {OpenRow, RowView} from './row-view.ts';

/** The open sheet. It is also a filter's context. */
export type OpenSheet = {
  sheet: Sheet;
  columns: readonly Column[];
  packs: readonly Pack[];
  /** False in the whole table. True when the address names one pack or bundle, and on a sheet that is not a list. */
  isFocused: boolean;
  /** The packs that fill a column of this sheet, from left to right. */
  filled: readonly Pack[];
  /** In the whole table, the one whose connectors have columns. */
  unfolded: Pack | undefined;
  /** What is being looked for. In the whole table it is the first filled column's, unless `InBundle` says otherwise. */
  bundle: Bundle;
  surface: Surface;
  setup: Setup;
  store: RowStore;
  view: RowView;
  /** Why nothing can be changed just now, or null when it can. */
  readOnly: string | null;
  /** Whether any record has been assigned. */
  hasAssignees: boolean;
};

/** One line of the grid: a record, the block under the open one, or the room of rows that are far from the screen. */
export type Line = {id: string; recordId: string; kind: 'record' | 'block' | 'gap'; height: number};

export type BlockProps = {row: Row; open: OpenRow};

/** How one kind of work looks on the grid. */
export type Surface = {
  fits(sheet: Sheet, bundle: Bundle): boolean;
  /** The columns that this work needs. The grid adds the row numbers and, on request, the sheet's other columns. */
  columns(sheet: OpenSheet): ColGroupDef<Line>[];
  Block: ComponentType<BlockProps>;
  blockHeight: number | ((sheet: OpenSheet) => number);
  /** Keys that act on the row under the cursor, and other things that live as long as the grid does. */
  Commands?: ComponentType;
  /** Stands in for the pack menu and the status filters, where no one pack is in focus. */
  Toolbar?: ComponentType;
  /** For the footer: a key and what it does. */
  hints: readonly (readonly [keys: string, does: string])[];
};

/** A tab in a list's header. Table is 10, Review 20, What's new 30 and Workflow 40. */
type SheetTab = {
  /** That of one of the `sheetPages`, or empty for the grid. */
  path: string;
  label: string;
  order: number;
  /** A hook: how many things wait there. Zero is not shown. */
  useCount?(): number | undefined;
};

declare module '../../core/shell/feature.tsx' {
  interface WebFeature {
    /** Screens that take the grid's place, at /sheets/:id/<path>. One with a `menuLabel` is in a list's menu. */
    sheetPages?: readonly (Page & {hints?: Surface['hints']; menuLabel?: string})[];
    sheetTabs?: readonly SheetTab[];
    /** The first that fits a sheet and bundle supplies the grid's columns and the block under an open row. */
    surfaces?: readonly Surface[];
    /** A list's surface while no pack is in focus. Its groups have no headers. */
    tableSurface?: Surface;
    /** Columns that follow the surface's own. */
    gridColumns?(sheet: OpenSheet, allColumns: boolean): ColDef<Line>[];
    /** Shows what a fire sent and got, wherever a value's origin is told. */
    Receipt?: ComponentType<{fireId: string}>;
  }
}
