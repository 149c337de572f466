import {setImmediate as breathe} from 'node:timers/promises';
import type {Counter} from '../../../zero-schema/sheets/filters/measure.ts';
import type {FilterContext, Reading} from '../../../zero-schema/sheets/filters/reading.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Services} from '../../core/services.ts';
import {getFilterContext} from '../filters/scan-records.ts';
import {type Kept, KeptReading, Tally} from './kept.ts';
import {readRows, scanFor} from './read-rows.ts';
import {Slots} from './slots.ts';
import {touchedSince} from './touched.ts';

const ROWS_FOLLOWED_AT_ONCE = 1000;
const ROWS_COUNTED_AT_ONCE = 50_000;

export type Watcher = {
  /** These records are about to change. What it returns is called once they have, with nothing in between. */
  changing(slots: readonly number[]): () => void;
  /** The sheet's columns or packs have changed. */
  reshaped(): void;
};

type Sheet = {workspaceId: string; sheetId: string};

const readContext = ({db}: Services, {workspaceId, sheetId}: Sheet): Promise<FilterContext> =>
  db.transaction(tx => getFilterContext({tx, actor: {workspaceId}}, sheetId));

/** What one server knows of an open sheet: its records' order, and the readings and tallies that people have needed. */
export class SheetIndex {
  readonly slots = new Slots();
  readonly kept = new Map<string, Kept>();
  readonly watchers = new Set<Watcher>();
  readonly sql: Sql;
  context: FilterContext;
  caughtUpAt = Date.now();
  readonly #services: Services;
  readonly #sheet: Sheet;
  #seen: string;
  #latest: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;

  static async open(services: Services, sheet: Sheet): Promise<SheetIndex> {
    const {seen} = await touchedSince(services.sql, sheet.sheetId, null);
    const index = new SheetIndex(services, sheet, await readContext(services, sheet), seen);
    for await (const rows of scanFor(services.sql, sheet.sheetId, [])) {
      for (const {record, position} of rows) index.slots.place(record.id, position);
      index.slots.reorder();
    }
    return index;
  }

  private constructor(services: Services, sheet: Sheet, context: FilterContext, seen: string) {
    this.#services = services;
    this.#sheet = sheet;
    this.#seen = seen;
    this.sql = services.sql;
    this.context = context;
  }

  /** Takes in all that was committed before it was called. */
  catchUp(): Promise<void> {
    this.#next ??= this.#latest.then(() => {
      this.#next = undefined;
      return this.#follow();
    });
    this.#latest = this.#next.catch(() => {});
    return this.#next;
  }

  async #follow(): Promise<void> {
    const {seen, recordIds, isReshaped} = await touchedSince(this.sql, this.#sheet.sheetId, this.#seen);
    if (isReshaped) this.context = await readContext(this.#services, this.#sheet);
    if (isReshaped) for (const watcher of this.watchers) watcher.reshaped();
    const all = [...recordIds];
    for (let start = 0; start < all.length; start += ROWS_FOLLOWED_AT_ONCE) {
      await this.#followRecords(all.slice(start, start + ROWS_FOLLOWED_AT_ONCE));
    }
    this.#seen = seen;
    this.caughtUpAt = Date.now();
  }

  async #followRecords(ids: readonly string[]): Promise<void> {
    const {slots} = this;
    const rows = new Map((await readRows(this.sql, this.#sheet.sheetId, ids)).map(row => [row.id, row]));
    const known = ids.flatMap(id => slots.of(id) ?? []);
    const afterwards = [...this.watchers].map(watcher => watcher.changing(known));
    for (const id of ids) {
      const row = rows.get(id);
      const slot = row ? slots.place(id, row.record.position) : slots.of(id);
      if (slot === undefined) continue;
      if (!row) slots.remove(slot);
      for (const kept of this.kept.values()) kept.follow(slot, row);
    }
    slots.reorder();
    for (const changed of afterwards) changed();
  }

  #keep<Each extends Kept>(key: string, make: () => Each): [kept: Each, isNew: boolean] {
    const old = this.kept.get(key) as Each | undefined;
    const kept = old ?? make();
    kept.usedAt = Date.now();
    this.kept.set(key, kept);
    return [kept, !old];
  }

  async #fill(all: readonly Kept[], fill: () => Promise<void>): Promise<void> {
    try {
      await fill();
      for (const kept of all) kept.finish();
    } catch (error) {
      for (const [key, kept] of this.kept) if (all.includes(kept)) this.kept.delete(key);
      for (const kept of all) kept.fail(error);
    }
  }

  /** Those that are not yet kept are read together. States are slow to read, so the others do not wait for them. */
  readings<Value>(readings: readonly Reading<Value>[]): KeptReading<Value>[] {
    const unread = new Map<KeptReading<Value>, Reading<Value>>();
    const all = readings.map(reading => {
      const [kept, isNew] = this.#keep(reading.key, () => new KeptReading(reading.of, this.slots.ids.length));
      if (isNew) unread.set(kept, reading);
      return kept;
    });
    for (const group of Map.groupBy(unread, ([, {bundleKeys}]) => Boolean(bundleKeys?.length)).values()) {
      void this.#fill(
        group.map(([kept]) => kept),
        async () => {
          for await (const rows of scanFor(
            this.sql,
            this.#sheet.sheetId,
            group.map(([, reading]) => reading),
          )) {
            for (const row of rows) {
              const slot = this.slots.of(row.record.id);
              if (slot !== undefined) for (const [kept, {of}] of group) kept.fill(slot, of(row));
            }
          }
        },
      );
    }
    return all;
  }

  /** Each reading's values by slot. */
  async read<Value>(readings: readonly Reading<Value>[]): Promise<(Value | undefined)[][]> {
    const all = this.readings(readings);
    await Promise.all(all.map(({filled}) => filled));
    return all.map(({values}) => values);
  }

  /** Await each one's `filled` before reading it. */
  tallies(counters: readonly Counter[]): Tally[] {
    this.readings(counters.flatMap(({key, readings}) => (this.kept.has(`tally ${key}`) ? [] : readings)));
    return counters.map(({key, readings, from, of}) => {
      const [tally, isNew] = this.#keep(`tally ${key}`, () => new Tally(of, this.slots.ids.length));
      if (!isNew) return tally;
      void this.#fill([tally], async () => {
        const values = await this.read(readings);
        let slot = 0;
        const valueAt = (index: number): unknown => values[index]?.[slot];
        await this.inTurns(slots => {
          // A record that went before the readings reached it has none, and counts for nothing.
          for (slot of slots) if (values.every(list => list[slot] !== undefined)) tally.fill(slot, from(valueAt));
        });
      });
      return tally;
    });
  }

  async tally(counter: Counter): Promise<Tally> {
    const [tally] = this.tallies([counter]) as [Tally];
    await tally.filled;
    return tally;
  }

  /** Goes through the live records some at a time, so that edits do not wait for it. */
  async inTurns(take: (slots: Int32Array) => void): Promise<void> {
    const {order} = this.slots;
    for (let start = 0; start < order.length; start += ROWS_COUNTED_AT_ONCE) {
      if (start > 0) await breathe();
      take(order.subarray(start, start + ROWS_COUNTED_AT_ONCE));
    }
  }
}
