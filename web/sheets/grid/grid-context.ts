import {createContext, use} from 'react';
import {Store} from '../../core/widgets/store.ts';
import type {Cursor, RowView} from '../records/row-view.ts';
import {Layout} from './layout.ts';
import {Ranges} from './ranges.ts';
import {RowWindow} from './row-window.ts';

/** An edit in progress. It lives outside the grid's cells, so nothing that redraws them can lose it. */
export type Draft = Cursor & {
  text: string;
  /** What the cell held when the edit began. */
  base: string;
  /** Begun by typing over the cell, so an arrow key saves it and moves on. */
  typedOver: boolean;
  /** For an edit that the app asked for: the column that the cursor goes back to. */
  backTo?: string;
  /** Why the server would not save it. */
  refusal?: string;
};

export type OpenMenu = {kind: 'cell' | 'row' | 'header'; columnId: string; x: number; y: number};

export type GridParts = {
  layout: Layout;
  ranges: Ranges;
  draft: Store<Draft | null>;
  menu: Store<OpenMenu | null>;
};

export function createGridParts(view: RowView): GridParts {
  const layout = new Layout(view, new RowWindow(view));
  return {
    layout,
    ranges: new Ranges(view, layout),
    draft: new Store<Draft | null>(null),
    menu: new Store<OpenMenu | null>(null),
  };
}

export const GridContext = createContext<GridParts | undefined>(undefined);

export function useGrid(): GridParts {
  const parts = use(GridContext);
  if (!parts) throw new Error('useGrid needs the grid.');
  return parts;
}
