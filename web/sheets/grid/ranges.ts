import type {Stretch} from '../../../zero-schema/sheets/records/window.ts';
import {Store} from '../../core/widgets/store.ts';
import type {Cursor, RowView} from '../records/row-view.ts';
import {type Layout, ROW_NUMBER} from './layout.ts';

/** Rows by their place in the view, both ends included. */
export type Span = {top: number; bottom: number; columnIds: readonly string[]};

/** The cursor, and the range of cells around it. Corners are records, so a range stays put when rows move. */
export class Ranges {
  /** Null while the cursor's cell alone is selected. */
  readonly span = new Store<Span | null>(null);
  readonly #view: RowView;
  readonly #layout: Layout;
  #corners: {from: Cursor; to: Cursor} | null = null;

  constructor(view: RowView, layout: Layout) {
    this.#view = view;
    this.#layout = layout;
  }

  /** The corner that Shift moves. */
  get far(): Cursor | null {
    return this.#corners?.to ?? this.#view.cursor.get();
  }

  moveTo(cell: Cursor): void {
    this.#view.wanted.set(null);
    this.#view.cursor.set(cell);
    this.collapse();
    this.#layout.reveal(cell);
    this.#layout.focus(cell);
  }

  select(from: Cursor, to: Cursor): void {
    this.#corners = {from, to};
    this.measure();
  }

  extendTo(to: Cursor): void {
    const from = this.#corners?.from ?? this.#view.cursor.get();
    if (from) this.select(from, to);
    else this.moveTo(to);
  }

  /** From the first row to the last. A range that starts in the row numbers takes in every column. */
  selectColumns(fromId: string, toId = fromId): void {
    const [first, last] = [0, Infinity].map(place => this.#layout.shown.idNear(place));
    if (first && last) this.select({recordId: first, columnId: fromId}, {recordId: last, columnId: toId});
  }

  readonly collapse = (): void => {
    if (!this.#corners) return;
    this.#corners = null;
    this.measure();
  };

  /** The range, or else the cursor's cell. */
  current(): Span | undefined {
    const cursor = this.#view.cursor.get();
    return this.span.get() ?? (cursor ? this.#between(cursor, cursor) : undefined);
  }

  /** The rows of the range, or else the cursor's. */
  stretch(): Stretch | undefined {
    const [span, {shown}] = [this.current(), this.#layout];
    return span && {fromId: shown.idAt(span.top), toId: shown.idAt(span.bottom)};
  }

  includes({recordId, columnId}: Cursor): boolean {
    const span = this.span.get();
    if (!span || !(columnId === ROW_NUMBER || span.columnIds.includes(columnId))) return false;
    const row = this.#layout.rowOf(recordId);
    return row >= span.top && row <= span.bottom;
  }

  /** Works the range out from its corners. Call it again when rows or columns have moved. */
  measure(): void {
    const between = this.#corners && this.#between(this.#corners.from, this.#corners.to);
    const span = between && (between.top < between.bottom || between.columnIds.length > 1) ? between : null;
    const {shown, columnIds} = this.#layout;
    // A corner far from the screen has no place until the server has been asked for it.
    const isLost = ({recordId, columnId}: Cursor): boolean => shown.lacks(recordId) || !columnIds.includes(columnId);
    if (this.#corners && Object.values(this.#corners).some(isLost)) this.#corners = null;
    this.#view.corners.set(Object.values<Cursor>(this.#corners ?? {}).map(({recordId}) => recordId));
    this.span.set(span);
    this.#view.selection.set(
      span && {
        fromId: shown.idAt(span.top) ?? '',
        toId: shown.idAt(span.bottom) ?? '',
        count: span.bottom - span.top + 1,
        columnIds: span.columnIds,
      },
    );
  }

  #between(from: Cursor, to: Cursor): Span | undefined {
    const all = this.#layout.columnIds;
    const rows = [from, to].map(corner => this.#layout.rowOf(corner.recordId));
    const columns = from.columnId === ROW_NUMBER ? [0, all.length] : [from, to].map(end => all.indexOf(end.columnId));
    if (Math.min(...rows, ...columns) < 0) return undefined;
    const columnIds = all.slice(Math.max(1, Math.min(...columns)), Math.max(...columns) + 1);
    return {top: Math.min(...rows), bottom: Math.max(...rows), columnIds};
  }
}
