import type {GridApi, IRowNode} from 'ag-grid-community';
import {PAGE_ROWS} from '../../../zero-schema/sheets/records/window.ts';
import {Store} from '../../core/widgets/store.ts';
import type {Line} from '../records/open-sheet.ts';
import type {RowView} from '../records/row-view.ts';
import {byPlace, byRecord, linesAround, recordLines} from './lines.ts';
import {ROW_HEIGHT} from './theme.ts';

/** Every browser can make a page this tall. */
const NEVER_SCALED_PIXELS = 1_000_000;
/** Further down a page than this, a browser cannot place things to the pixel. */
const EXACT_PIXELS = 2 ** 23;

/**
 * Gives the grid only the rows near the screen. AG Grid's work on any change of rows is in proportion to how many it
 * holds, and its models that hold few cannot make a row as tall as a block.
 */
export class RowWindow {
  /** Where in the view each record that the grid holds stands. */
  readonly places = new Store<ReadonlyMap<string, number>>(new Map());
  frame: HTMLElement | null = null;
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
    const follow = ({direction}: {direction: string}): void => {
      if (direction === 'vertical') this.#turnTo(this.#rowAt(this.screen().top));
    };
    this.#view.scrolledTo(0);
    this.api?.addEventListener('bodyScroll', follow);
    // Another filter's rows have nothing to do with how far down the last one's were read.
    const toTop = (): void => {
      if (this.screen().top > 0) this.frame?.querySelector('.ag-grid-viewport')?.scrollTo({top: 0});
    };
    const {shown, open, filter} = this.#view;
    const stops = [shown.subscribe(this.#giveSoon), open.subscribe(this.#giveSoon), filter.subscribe(toTop)];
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
    const row = this.#view.shown.get().placeOf(recordId);
    if (row >= 0) this.#turnTo(row);
  }

  /** Where the screen is among the rows, in pixels. Past the tallest page that a browser can make, the grid scales it. */
  screen(): {top: number; bottom: number} {
    const {top, bottom} = this.api?.getVerticalPixelRange() ?? {top: 0, bottom: 0};
    const height = this.#lines.reduce((sum, line) => sum + line.height, 0);
    const scroller = height > NEVER_SCALED_PIXELS ? this.frame?.querySelector('.ag-grid-viewport') : null;
    const room = scroller ? scroller.scrollHeight - scroller.clientHeight : 0;
    const beyond = room > 0 ? (Math.max(0, height - (bottom - top) - room) * top) / room : 0;
    return {top: top + beyond, bottom: bottom + beyond};
  }

  #rowAt(pixel: number): number {
    const openAt = this.#view.shown.get().placeOf(this.#view.open.get()?.recordId);
    const inBlock = openAt < 0 ? 0 : Math.min(this.#blockHeight(), Math.max(0, pixel - (openAt + 1) * ROW_HEIGHT));
    return Math.max(0, Math.floor((pixel - inBlock) / ROW_HEIGHT));
  }

  #turnTo(row: number): void {
    this.#view.scrolledTo(row);
    const page = Math.floor(row / PAGE_ROWS);
    if (page === this.#page) return;
    this.#page = page;
    this.frame?.classList.toggle('far-down', (page + 2) * PAGE_ROWS * ROW_HEIGHT > EXACT_PIXELS);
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
    const shown = this.#view.shown.get();
    this.#lines = lines;
    this.#lineIds = new Map(records.map(({recordId, id}) => [recordId, id]));
    this.places.set(new Map(records.map(({recordId}) => [recordId, shown.placeOf(recordId)])));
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
