import type {GridApi} from 'ag-grid-community';
import type {RowView} from '../sheet/row-view.ts';
import type {Line} from '../sheet/surface.ts';
import {Store} from '../ui/store.ts';
import {linesAround, PAGE_ROWS, rowsAround} from './lines.ts';
import {ROW_HEIGHT} from './theme.ts';

/**
 * Gives the grid only the rows near the screen. AG Grid's work on any change of rows is in proportion to how many it
 * holds, and its models that hold few cannot make a row as tall as a block.
 */
export class RowWindow {
  /** Where in the view each record that the grid holds stands. */
  readonly places = new Store<ReadonlyMap<string, number>>(new Map());
  readonly #view: RowView;
  #api: GridApi<Line> | undefined;
  #lines: Line[] = [];
  #page = 0;
  #blockHeight = 0;
  #isDue = false;

  constructor(view: RowView) {
    this.#view = view;
  }

  /** For a grid that is being made. Rows of other heights have to wait for it. */
  firstLines(): Line[] {
    this.#lines = this.#wanted().filter(({kind}) => kind === 'record');
    this.#notePlaces();
    return this.#lines;
  }

  connect(api: GridApi<Line>, blockHeight: number): () => void {
    this.#api = api;
    this.#blockHeight = blockHeight;
    const follow = ({top, direction}: {top: number; direction: string}): void => {
      if (direction === 'vertical') this.#turnTo(top / ROW_HEIGHT);
    };
    api.addEventListener('bodyScroll', follow);
    const stops = [this.#view.shown.subscribe(this.#giveSoon), this.#view.open.subscribe(this.#giveSoon)];
    this.#giveSoon();
    return () => {
      for (const stop of stops) stop();
      if (!api.isDestroyed()) api.removeEventListener('bodyScroll', follow);
    };
  }

  /** Makes sure that the grid holds a record's row, if the view shows it. */
  hold(recordId: string): void {
    if (!this.#api || this.#api.isDestroyed() || this.#api.getRowNode(recordId)) return;
    const row = this.#view.shown.get().indexOf(recordId);
    if (row >= 0) this.#turnTo(row);
  }

  #turnTo(row: number): void {
    const page = Math.floor(row / PAGE_ROWS);
    if (page === this.#page) return;
    this.#page = page;
    // The grid's focus is on a place among its lines, where another record may be about to stand.
    this.#api?.clearFocusedCell();
    this.#give();
  }

  /** Once, however many changes one step makes, and never while React is rendering. */
  readonly #giveSoon = (): void => {
    if (this.#isDue) return;
    this.#isDue = true;
    queueMicrotask(() => {
      this.#isDue = false;
      this.#give();
    });
  };

  #wanted(): Line[] {
    const {shown, open} = this.#view;
    const stretch = {
      shown: shown.get(),
      page: this.#page,
      openId: open.get()?.recordId,
      blockHeight: this.#blockHeight,
    };
    return linesAround(stretch, this.#lines);
  }

  #notePlaces(): void {
    const shown = this.#view.shown.get();
    const [start, end] = rowsAround(this.#page, shown.length);
    this.places.set(new Map(shown.slice(start, end).map((recordId, index) => [recordId, start + index])));
  }

  /** Heights are set on the rows, because the grid calls `getRowHeight` only for those that come into view. */
  #give(): void {
    const api = this.#api;
    if (!api || api.isDestroyed()) return;
    const lines = this.#wanted();
    // Gaps are sized before the rows change, or the page would be short for a moment and lose its place.
    const gaps = lines.filter(({kind}) => kind === 'gap');
    const newGaps = gaps.filter(({id}) => !api.getRowNode(id));
    if (newGaps.length > 0) api.setGridOption('rowData', [...this.#lines, ...newGaps]);
    for (const {id, height} of gaps) api.getRowNode(id)?.setRowHeight(height);
    this.#lines = lines;
    this.#notePlaces();
    api.setGridOption('rowData', lines);

    const block = lines.find(({kind}) => kind === 'block');
    const node = block && api.getRowNode(block.id);
    if (!node || node.rowHeight === block.height) return;
    node.setRowHeight(block.height);
    api.onRowHeightChanged();
  }
}
