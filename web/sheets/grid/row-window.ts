import type {GridApi, IRowNode} from 'ag-grid-community';
import {Store} from '../../core/widgets/store.ts';
import type {Line} from '../records/open-sheet.ts';
import type {RowView} from '../records/row-view.ts';
import {byPlace, byRecord, linesAround, PAGE_ROWS, recordLines, rowsAround} from './lines.ts';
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
  #lineIds = new Map<string, string>();
  #arrangement = 0;
  #page = 0;
  #blockHeight = (): number => 0;
  #isDue = false;

  constructor(view: RowView) {
    this.#view = view;
  }

  /** For a grid that is being made. Rows of other heights have to wait for it. */
  firstLines(): Line[] {
    this.#take(recordLines(this.#wanted()));
    return this.#lines;
  }

  /** A cell can render once more after its grid has gone. */
  get api(): GridApi<Line> | undefined {
    return this.#api?.isDestroyed() ? undefined : this.#api;
  }

  set api(api: GridApi<Line> | undefined) {
    this.#api = api;
  }

  connect(blockHeight: () => number): () => void {
    this.#blockHeight = blockHeight;
    const follow = ({top, direction}: {top: number; direction: string}): void => {
      if (direction === 'vertical') this.#turnTo(top / ROW_HEIGHT);
    };
    this.api?.addEventListener('bodyScroll', follow);
    const stops = [this.#view.shown.subscribe(this.#giveSoon), this.#view.open.subscribe(this.#giveSoon)];
    this.#giveSoon();
    return () => {
      for (const stop of stops) stop();
      this.api?.removeEventListener('bodyScroll', follow);
    };
  }

  /** The grid's row for a record, if it holds one. */
  nodeOf(recordId: string): IRowNode<Line> | undefined {
    return this.api?.getRowNode(this.#lineIds.get(recordId) ?? '');
  }

  /** Makes sure that the grid holds a record's row, if the view shows it. */
  hold(recordId: string): void {
    if (!this.api || this.nodeOf(recordId)) return;
    const row = this.#view.shown.get().indexOf(recordId);
    if (row >= 0) this.#turnTo(row);
  }

  #turnTo(row: number): void {
    const page = Math.floor(row / PAGE_ROWS);
    if (page === this.#page) return;
    this.#page = page;
    // The grid's focus is on a place among its lines, where another record may be about to stand.
    this.api?.clearFocusedCell();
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
    const {shown, open, arrangement} = this.#view;
    const stretch = {
      shown: shown.get(),
      page: this.#page,
      openId: open.get()?.recordId,
      blockHeight: this.#blockHeight(),
    };
    const naming = arrangement === this.#arrangement ? byRecord : byPlace;
    this.#arrangement = arrangement;
    return linesAround(stretch, this.#lines, naming(this.#lines));
  }

  #take(lines: Line[]): void {
    const records = recordLines(lines);
    const [start] = rowsAround(this.#page, this.#view.shown.get().length);
    this.#lines = lines;
    this.#lineIds = new Map(records.map(({recordId, id}) => [recordId, id]));
    this.places.set(new Map(records.map(({recordId}, index) => [recordId, start + index])));
  }

  /** Heights are set on the rows, because the grid calls `getRowHeight` only for those that come into view. */
  #give(): void {
    const {api} = this;
    if (!api) return;
    const lines = this.#wanted();
    // Gaps are sized before the rows change, or the page would be short for a moment and lose its place.
    const gaps = lines.filter(({kind}) => kind === 'gap');
    const newGaps = gaps.filter(({id}) => !api.getRowNode(id));
    if (newGaps.length > 0) api.setGridOption('rowData', [...this.#lines, ...newGaps]);
    for (const {id, height} of gaps) api.getRowNode(id)?.setRowHeight(height);
    this.#take(lines);
    api.setGridOption('rowData', lines);

    const block = lines.find(({kind}) => kind === 'block');
    const node = block && api.getRowNode(block.id);
    if (!node || node.rowHeight === block.height) return;
    node.setRowHeight(block.height);
    api.onRowHeightChanged();
  }
}
