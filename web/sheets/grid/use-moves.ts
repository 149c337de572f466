import {useState} from 'react';
import {type Command, useCommands} from '../../core/commands/commands.ts';
import {holdKeysDuring} from '../../core/commands/hold-keys.ts';
import {messageOf} from '../../core/widgets/format.ts';
import {useSelected} from '../../core/widgets/store.ts';
import {complain} from '../../core/widgets/toasts.tsx';
import type {Cursor} from '../records/row-view.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useGrid} from './grid-context.ts';
import {jumpFrom} from './jump.ts';
import {type Layout, ROW_NUMBER} from './layout.ts';
import {ROW_HEIGHT} from './theme.ts';

export type Step = readonly [down: number, across: number];

type Move = (from: Cursor) => Cursor | Promise<Cursor>;

export const ARROWS: Record<string, Step> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
};

const BLOCK_CONTROL = '.block :is(button, input, a[href], summary):not(:disabled, [tabindex="-1"])';

const within = (list: readonly string[], index: number): string | undefined =>
  list[Math.min(list.length - 1, Math.max(0, index))];

/** The cell so many rows and columns away, stopping at the sheet's edge and passing over an open block. */
export function stepFrom(layout: Layout, from: Cursor, [down, across]: Step): Cursor {
  const {shown, columnIds} = layout;
  const row = layout.rowOf(from.recordId);
  return {
    recordId: (row >= 0 && shown.idNear(row + down)) || from.recordId,
    columnId: within(columnIds, columnIds.indexOf(from.columnId) + across) ?? from.columnId,
  };
}

/** The keys that move the cursor and stretch the range. A key typed next finds the right cell, even after a far jump. */
export function useMoves(): void {
  const sheet = useSheet();
  const {view} = sheet;
  const {layout, ranges} = useGrid();

  async function arrive(cell: Cursor, extend: boolean): Promise<void> {
    const isPlaced = (): boolean => layout.rowOf(cell.recordId) >= 0 || layout.shown.lacks(cell.recordId);
    if (extend) {
      ranges.extendTo(cell);
      while (!isPlaced() && ranges.far === cell) await view.shown.next();
      ranges.measure();
      if (ranges.far === cell) layout.reveal(cell);
    } else if (layout.rowOf(cell.recordId) >= 0) ranges.moveTo(cell);
    else {
      view.goTo(cell.recordId, cell.columnId);
      while (view.wanted.get()) await view.wanted.next();
    }
    await sheet.store.arrival(cell.recordId);
  }

  function go(to: Move, extend: boolean): void {
    const from = extend ? ranges.far : view.cursor.get();
    const [recordId, columnId] = [layout.shown.idAt(0), layout.columnIds[1] ?? ROW_NUMBER];
    const cell = from ? to(from) : recordId && {recordId, columnId};
    if (!(cell instanceof Promise)) {
      if (cell) void arrive(cell, extend && from !== null);
      return;
    }
    holdKeysDuring(async signal => {
      const found = await cell;
      if (!signal.aborted) await arrive(found, extend);
    }).catch(error => complain(messageOf(error)));
  }

  const key = (label: string, name: string, run: () => void): Command => {
    return {label, group: 'Move and select', keys: [name], repeats: true, keyOnly: true, run};
  };
  const moves = (label: string, name: string, to: Move, stretch?: string): Command[] => [
    key(label, name, () => go(to, false)),
    key(stretch ?? '', name.replace(/(mod\+)?/, '$1shift+'), () => go(to, true)),
  ];
  const by = (step: Step) => (from: Cursor) => stepFrom(layout, from, step);
  const page = (sign: number) => (from: Cursor) =>
    stepFrom(layout, from, [sign * Math.floor((layout.frame?.clientHeight ?? 0) / ROW_HEIGHT - 3), 0]);
  const toStart = (down: number) => (from: Cursor) => by([0, 1])(by([down, -Infinity])(from));

  function tab(across: 1 | -1): void {
    const cursor = view.cursor.get();
    if (!cursor) return;
    const atEnd = cursor.columnId === layout.columnIds.at(across > 0 ? -1 : 0);
    const intoBlock =
      across > 0 && view.open.get()?.recordId === cursor.recordId && (atEnd || !layout.editableColumn(cursor.columnId));
    const control = intoBlock ? layout.frame?.querySelector<HTMLElement>(BLOCK_CONTROL) : null;
    // Tab must be able to leave a grid of any length, so it does not wrap.
    const beyond = atEnd ? document.querySelector<HTMLElement>(across > 0 ? '.grid-foot' : '.toolbar button') : null;
    if (control || beyond) (control ?? beyond)?.focus();
    else go(by([0, across]), false);
  }
  function selectRows(): void {
    const span = ranges.current();
    const [top, bottom] = [span?.top, span?.bottom].map(row => layout.shown.idAt(row ?? -1));
    if (top && bottom) ranges.select({recordId: top, columnId: ROW_NUMBER}, {recordId: bottom, columnId: ROW_NUMBER});
  }
  function selectColumns(): void {
    const ids = ranges.current()?.columnIds;
    if (ids?.[0]) ranges.selectColumns(ids[0], ids.at(-1));
  }

  useCommands(
    [
      ...Object.entries(ARROWS).flatMap(([name, step]) => [
        ...moves('Move', name, by(step), 'Stretch the range'),
        ...moves('Jump to the edge of the data', `mod+${name}`, from => jumpFrom(layout, sheet, from, step)),
      ]),
      ...moves('A screen up or down', 'pageup', page(-1)),
      ...moves('A screen up or down', 'pagedown', page(1)),
      ...moves('Start or end of the row', 'home', toStart(0)),
      ...moves('Start or end of the row', 'end', by([0, Infinity])),
      ...moves('First or last cell', 'mod+home', toStart(-Infinity)),
      ...moves('First or last cell', 'mod+end', by([Infinity, Infinity])),
      {...key('Select all', 'mod+a', () => ranges.selectColumns(ROW_NUMBER)), keyOnly: false},
      key('Select the row', 'shift+ ', selectRows),
      key('Select the column', 'mod+ ', selectColumns),
    ],
    {priority: -1, where: layout.ownsKeys},
  );
  // With no cursor, Tab is the page's.
  const [where] = useState(() => (target: Element) => view.cursor.get() !== null && layout.ownsKeys(target));
  useCommands(
    [key('Next or previous cell', 'tab', () => tab(1)), key('Next or previous cell', 'shift+tab', () => tab(-1))],
    {priority: -1, where},
  );
  // Ahead of an open block's Escape, but only while there is a range to let go of.
  const hasRange = useSelected(ranges.span, span => span !== null);
  useCommands([{...key('Let go of the range', 'escape', ranges.collapse), disabled: !hasRange}], {
    priority: 2,
    where: layout.ownsKeys,
  });
}
