import type {ColGroupDef} from 'ag-grid-community';
import type {ComponentType} from 'react';
import type {Sheet} from '../../../zero-schema/schema.ts';
import type {Bundle} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Row} from './row-store.ts';
import type {OpenRow} from './row-view.ts';
import type {OpenSheet} from './sheet-context.ts';

/** One line of the grid: a record, the block under the open one, or the room of rows that are far from the screen. */
export type Line = {id: string; recordId: string; kind: 'record' | 'block' | 'gap'; height: number};

export type BlockProps = {row: Row; open: OpenRow};

/** How one kind of work looks on the grid. */
export type Surface = {
  fits(sheet: Sheet, bundle: Bundle): boolean;
  /** The columns that this work needs. The grid adds the row numbers and, on request, the sheet's other columns. */
  columns(sheet: OpenSheet): ColGroupDef<Line>[];
  Block: ComponentType<BlockProps>;
  blockHeight: number;
  /** Keys that act on the row under the cursor, and other things that live as long as the grid does. */
  Commands?: ComponentType;
  /** Stands in for the pack menu and the status filters, on a sheet that has no packs. */
  Toolbar?: ComponentType;
  /** For the footer: a key and what it does. */
  hints: readonly (readonly [keys: string, does: string])[];
};
