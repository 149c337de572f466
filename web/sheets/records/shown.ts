import type {Frame} from '../../../zero-schema/sheets/records/window.ts';

/** A record that this person has added, and the server has not yet listed. With no neighbour, it goes last. */
export type Added = {id: string; besideId?: string; side: 1 | -1};

type Listed = Pick<Frame, 'length' | 'runs' | 'lost'>;

/** A view's record ids, top to bottom. Only those near the screen, the hands and the ends are known. */
export class Shown {
  readonly length: number;
  readonly #ids = new Map<number, string>();
  readonly #places = new Map<string, number>();
  readonly #lost: Set<string>;

  /** The server's list, with what Zero has predicted since: records added, and records that have gone. */
  constructor({length, runs, lost}: Listed, added: readonly Added[] = [], isGone = (_: string): boolean => false) {
    this.#lost = new Set(lost);
    const lists = runs.map(([start, ids]) => ({start, listed: ids.length, ids: [...ids]}));
    for (const {id, besideId, side} of added) {
      if (lists.some(({ids}) => ids.includes(id))) continue;
      const list = besideId ? lists.find(({ids}) => ids.includes(besideId)) : lists.at(-1);
      list?.ids.splice(besideId ? list.ids.indexOf(besideId) + Math.max(0, side) : list.ids.length, 0, id);
      this.#lost.delete(id);
    }
    let shift = 0;
    for (const {start, listed, ids} of lists) {
      for (const id of ids.filter(isGone)) this.#lost.add(id);
      const live = ids.filter(id => !isGone(id));
      for (const [index, id] of live.entries()) {
        this.#ids.set(start + shift + index, id);
        this.#places.set(id, start + shift + index);
      }
      shift += live.length - listed;
    }
    this.length = length + shift;
  }

  /** Undefined outside the view, and where the id is not known. */
  idAt(place: number): string | undefined {
    return this.#ids.get(place);
  }

  /** The same, stopping at the view's ends. */
  idNear(place: number): string | undefined {
    return this.idAt(Math.max(0, Math.min(this.length - 1, place)));
  }

  /** -1 outside the view, and where the place is not known. */
  placeOf(id: string | undefined): number {
    return this.#places.get(id ?? '') ?? -1;
  }

  /** True when the record is known not to be in the view. */
  lacks(id: string): boolean {
    return this.#lost.has(id);
  }

  /** The ids that are known, from one place up to another. */
  known(start: number, end: number): string[] {
    return [...this.#ids].flatMap(([place, id]) => (place >= start && place < end ? id : []));
  }
}
