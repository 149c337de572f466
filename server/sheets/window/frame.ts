import {
  around,
  type Frame,
  PAGE_ROWS,
  SCREEN_ROWS,
  type Span,
  screenTop,
} from '../../../zero-schema/sheets/records/window.ts';
import type {Slots} from './slots.ts';
import type {View} from './view.ts';

/** The ids that a browser needs: the grid's pages and the next on each side, both ends, and those near its hands. */
export function frameOf(view: View, slots: Slots, turn: number, top: number): Frame {
  const {shown, held, unsorted} = view;
  const places = view.hands.map(id => shown.indexOf(slots.of(id) ?? -1));
  const spans: Span[] = [
    [0, SCREEN_ROWS],
    [shown.length - SCREEN_ROWS, shown.length],
    around(screenTop(top, shown.length), PAGE_ROWS, 2, 3),
    ...places.filter(place => place >= 0).map(place => around(place, SCREEN_ROWS)),
  ];
  const joined: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([Math.max(0, start), end]);
  }
  const runs = joined.map(([start, end]) => [start, [...shown.subarray(start, end)]] as const);
  const idsOf = (list: readonly number[]): string[] => list.map(slot => slots.ids[slot] ?? '');
  return {
    turn,
    size: slots.order.length,
    length: shown.length,
    lastPosition: slots.lastPosition,
    runs: runs.map(([start, list]) => [start, idsOf(list)]),
    held: {count: held.size, ids: idsOf(runs.flatMap(([, list]) => list.filter(slot => held.has(slot))))},
    unsorted,
    lost: view.hands.filter((id, index) => places[index] === -1 && id !== view.awaitedId),
  };
}
