import type {GridApi} from 'ag-grid-community';
import type {Column} from '../../../zero-schema/schema.ts';
import type {Line} from '../records/open-sheet.ts';
import type {Cursor, RowView} from '../records/row-view.ts';
import type {Shown} from '../records/shown.ts';
import type {RowWindow} from './row-window.ts';
import {ROW_HEIGHT} from './theme.ts';

export const ROW_NUMBER = 'row-number';
/** Where a row's element says which record it shows. */
export const RECORD_ATTRIBUTE = 'row-business-key';

/** Where records and columns stand on screen. An open block takes no place: rows here are the view's. */
export class Layout {
  readonly window: RowWindow;
  readonly #view: RowView;

  constructor(view: RowView, window: RowWindow) {
    this.window = window;
    this.#view = view;
  }

  get api(): GridApi<Line> | undefined {
    return this.window.api;
  }

  get frame(): HTMLElement | null {
    return this.window.frame;
  }

  get shown(): Shown {
    return this.#view.shown.get();
  }

  get columnIds(): string[] {
    return this.api?.getAllDisplayedColumns().map(column => column.getColId()) ?? [];
  }

  rowOf(recordId: string): number {
    return this.shown.placeOf(recordId);
  }

  /** The sheet's column that a grid column shows. Connector and other worked-out columns have none. */
  dataColumn(columnId: string): Column | undefined {
    return this.api?.getColumn(columnId)?.getColDef().context?.column;
  }

  /** The same, unless its surface has marked it `editable: false`. */
  editableColumn(columnId: string): Column | undefined {
    return this.api?.getColumn(columnId)?.getUserProvidedColDef()?.editable === false
      ? undefined
      : this.dataColumn(columnId);
  }

  dataColumns(columnIds = this.columnIds): Column[] {
    return columnIds.flatMap(id => this.dataColumn(id) ?? []);
  }

  element({recordId, columnId}: Cursor): HTMLElement | null {
    const selector = `[${RECORD_ATTRIBUTE}="${CSS.escape(recordId)}"] .ag-cell[col-id="${CSS.escape(columnId)}"]`;
    return this.frame?.querySelector(selector) ?? null;
  }

  cellAt(target: EventTarget | null): Cursor | undefined {
    const cell = target instanceof Element && this.frame?.contains(target) ? target.closest('.ag-cell') : null;
    const recordId = cell?.closest(`[${RECORD_ATTRIBUTE}]`)?.getAttribute(RECORD_ATTRIBUTE);
    const columnId = cell?.getAttribute('col-id');
    return recordId && columnId ? {recordId, columnId} : undefined;
  }

  /** While a cell is being drawn, the focus rests on the page, and its keys are still the grid's. */
  readonly ownsKeys = (target: Element): boolean => target === document.body || this.cellAt(target) !== undefined;

  isOnScreen(recordId: string): boolean {
    const rowTop = this.window.nodeOf(recordId)?.rowTop;
    const screen = this.window.screen();
    return typeof rowTop === 'number' && rowTop >= screen.top && rowTop + ROW_HEIGHT <= screen.bottom;
  }

  reveal({recordId, columnId}: Cursor): void {
    this.window.hold(recordId);
    const node = this.window.nodeOf(recordId);
    if (node) this.api?.ensureNodeVisible(node);
    if (this.columnIds.includes(columnId)) this.api?.ensureColumnVisible(columnId);
  }

  focus({recordId, columnId}: Cursor): void {
    const rowIndex = this.window.nodeOf(recordId)?.rowIndex;
    if (typeof rowIndex !== 'number') this.api?.clearFocusedCell();
    else this.api?.setFocusedCell(rowIndex, this.columnIds.includes(columnId) ? columnId : ROW_NUMBER);
  }
}
