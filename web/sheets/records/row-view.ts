import type {Filter, Sort} from '../../../zero-schema/sheets/filters/filter.ts';
import {
  around,
  type Frame,
  PAGE_ROWS,
  SCREEN_ROWS,
  screenTop,
  type WindowNews,
} from '../../../zero-schema/sheets/records/window.ts';
import {unsaved} from '../../core/sync/use-verbs.ts';
import {Store} from '../../core/widgets/store.ts';
import type {Row, RowStore} from './row-store.ts';
import {type Added, Shown} from './shown.ts';
import {WindowLink} from './window-link.ts';

export type Cursor = {recordId: string; columnId: string};

/** The row whose block is open, and what in it was asked for. */
export type OpenRow = {recordId: string; packKey?: string; stepId?: string; tab?: string};

/** A range of cells, from the record in its first row to the one in its last. */
export type Selection = {fromId: string; toId: string; count: number; columnIds: readonly string[]};

const NO_FRAME: Frame = {
  turn: 0,
  size: 0,
  length: 0,
  lastPosition: 0,
  runs: [],
  held: {count: 0, ids: []},
  unsorted: false,
  lost: [],
};

/** A view of up to this many rows is synced whole. */
const FEW_ROWS = 2 * PAGE_ROWS;

/**
 * Which rows are on screen and in what order, and where the person's hands are among them. The server keeps the order
 * (server/sheets/window/view.ts), and is told where the hands are so that no row moves under them.
 */
export class RowView {
  readonly link = new WindowLink();
  readonly shown = new Store(new Shown(NO_FRAME));
  /** Rows that are shown but no longer match, or match but are not yet shown. */
  readonly held = new Store(NO_FRAME.held);
  /** True when rows have changed so that they no longer stand in the sort's order. */
  readonly unsorted = new Store(false);
  /** True while the rows on screen are not yet those of the filter and sort. */
  readonly arranging = new Store(true);
  readonly filter = new Store<Filter>([]);
  readonly cursor = new Store<Cursor | null>(null);
  readonly open = new Store<OpenRow | null>(null);
  /** In the whole table, the key of the pack whose column the cursor was last in. */
  readonly packKey = new Store<string | null>(null);
  /** The records at a range's corners, whose places may not be known yet. */
  readonly corners = new Store<readonly string[]>([]);
  /** Null when only the cursor's cell is selected. */
  readonly selection = new Store<Selection | null>(null);
  /** The item that is being read, in a block or in the queue. Its element has `data-item-id`. */
  readonly item = new Store<string | null>(null);
  /** True while a cell is being edited. */
  readonly typing = new Store(false);
  /** Set to ask the grid to scroll to a cell and focus it. */
  readonly wanted = new Store<(Cursor & {editFrom?: string}) | null>(null);

  readonly #store: RowStore;
  #asked: {turn: number; sort: Sort} = {turn: 0, sort: []};
  #frame = NO_FRAME;
  #added: Added[] = [];
  #top = 0;
  #lastLook = '';
  #isLookDue = false;
  #stopWanting = (): void => {};
  #stopSettling = (): void => {};

  constructor(store: RowStore) {
    this.#store = store;
  }

  /** Changes when a filter or a sort has put other rows on the screen wholesale. */
  get arrangement(): number {
    return this.#frame.turn;
  }

  get lastPosition(): number {
    return this.#frame.lastPosition;
  }

  connect(sheetId: string): () => void {
    const followGone = (ids: ReadonlySet<string>): void => {
      const shown = this.shown.get();
      if (ids.values().some(id => (this.#store.isGone(id) ? shown.placeOf(id) >= 0 : shown.lacks(id)))) this.#publish();
    };
    const stops = [
      this.link.connect(
        sheetId,
        () => this.#arrange(false),
        news => this.#hear(news),
      ),
      this.#store.subscribe(followGone),
      ...[this.cursor, this.open, this.corners].map(hand => hand.subscribe(this.#lookSoon)),
    ];
    return () => {
      for (const stop of [...stops, this.#stopSettling]) stop();
    };
  }

  /** The top of the sheet, for a screen with no filter or sort to show before the server has answered. */
  beginWith(rows: readonly Row[]): void {
    if (this.#store.loaded.get() || this.filter.get().length + this.#asked.sort.length > 0) return;
    this.#frame = {...NO_FRAME, turn: this.#asked.turn, length: rows.length, runs: [[0, rows.map(({id}) => id)]]};
    this.#store.standIn(rows);
    this.#publish();
  }

  arrange(filter: Filter, sort: Sort, sortAgain = false): void {
    this.#asked = {turn: this.#asked.turn + 1, sort};
    this.filter.set(filter);
    this.arranging.set(true);
    this.#arrange(sortAgain);
  }

  sortAgain(): void {
    this.arrange(this.filter.get(), this.#asked.sort, true);
  }

  /** Resolves once the rows on screen are those of the filter and sort. */
  async arranged(): Promise<void> {
    while (this.arranging.get()) await this.arranging.next();
  }

  /** The grid says which row is first on screen. */
  scrolledTo(top: number): void {
    this.#top = top;
    this.#lookSoon();
  }

  /** Lets held rows come and go, once the server has this person's edits. Call it when they move on. */
  settle(keepId?: string): void {
    this.#stopSettling();
    this.link.send({kind: 'settle', keepId});
    if (unsaved.get() === 0) return;
    this.#stopSettling = unsaved.subscribe(() => unsaved.get() === 0 && this.settle(this.cursor.get()?.recordId));
  }

  /** Shows a record that Zero has only predicted, until `isSaved` settles and the server lists it. */
  add(added: Added, isSaved: Promise<unknown>): void {
    this.#added.push(added);
    this.#publish();
    void isSaved.then(async () => {
      await this.link.ask({what: 'filter', fromId: added.id}).catch(() => {});
      this.#added = this.#added.filter(other => other !== added);
      this.#publish();
    });
  }

  /** Moves the cursor to a row, in the column where it is unless another is named. A filter does not hide that row. */
  goTo(recordId: string, columnId = this.cursor.get()?.columnId ?? '', editFrom?: string): void {
    this.link.send({kind: 'reveal', recordId});
    this.cursor.set({recordId, columnId});
    this.wanted.set({recordId, columnId, editFrom});
  }

  /** Opens a cell that stands in a command's way. Afterwards the cursor is back where the command was given. */
  askToMend(recordId: string, columnId: string): void {
    this.goTo(recordId, columnId, this.cursor.get()?.columnId ?? '');
  }

  /** The row that a command is about: the cursor's. */
  current(): Row | undefined {
    return this.#store.get(this.cursor.get()?.recordId);
  }

  get #hands(): string[] {
    return [
      ...new Set([this.cursor.get()?.recordId ?? [], this.open.get()?.recordId ?? [], this.corners.get()].flat()),
    ];
  }

  #arrange(sortAgain: boolean): void {
    this.#lastLook = '';
    this.#look();
    this.link.send({kind: 'arrange', ...this.#asked, filter: this.filter.get(), sortAgain});
    const recordId = this.wanted.get()?.recordId;
    if (recordId) this.link.send({kind: 'reveal', recordId});
  }

  readonly #lookSoon = (): void => {
    if (this.#isLookDue) return;
    this.#isLookDue = true;
    queueMicrotask(() => {
      this.#isLookDue = false;
      this.#look();
    });
  };

  #look(): void {
    const [top, hands, shown] = [this.#top, this.#hands, this.shown.get()];
    const onScreen = Array.from(
      {length: Math.max(0, Math.min(SCREEN_ROWS, shown.length - top))},
      (_, row) => top + row,
    );
    const withRows = onScreen.some(place => !this.#store.get(shown.idAt(place)));
    const look = JSON.stringify([withRows ? [top] : around(top, SCREEN_ROWS), hands]);
    if (look === this.#lastLook) return;
    this.#lastLook = look;
    this.link.send({kind: 'look', top, hands, withRows});
    this.#want();
  }

  /** The rows around the screen, those in hand, and the two that a key can jump to and type in at once. */
  #want(): void {
    const {length} = this.#frame;
    const listed = new Shown(this.#frame);
    const [start, end] = length <= FEW_ROWS ? [0, length] : around(screenTop(this.#top, length), SCREEN_ROWS, 1, 3);
    const ends = [listed.idAt(0) ?? [], listed.idAt(length - 1) ?? []].flat();
    const stop = this.#stopWanting;
    this.#stopWanting = this.#store.want([...listed.known(start, end), ...ends, ...this.#hands]);
    stop();
  }

  #hear(news: WindowNews): void {
    const store = this.#store;
    if (news.kind === 'changed') store.changes.set(store.changes.get() + 1);
    if (news.kind !== 'frame') return;
    const {frame, rows} = news;
    this.#frame = frame;
    store.standIn(rows);
    store.size.set(frame.size);
    this.held.set(frame.held);
    this.unsorted.set(frame.unsorted);
    this.#publish();
    store.loaded.set(true);
    this.arranging.set(frame.turn !== this.#asked.turn);
  }

  #publish(): void {
    const shown = new Shown(this.#frame, this.#added, id => this.#store.isGone(id));
    this.shown.set(shown);
    this.#want();
    if (shown.lacks(this.cursor.get()?.recordId ?? '')) this.cursor.set(null);
  }
}
