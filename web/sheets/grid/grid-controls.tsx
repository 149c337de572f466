import {type ReactNode, useEffect, useEffectEvent, useLayoutEffect} from 'react';
import {useCommands} from '../../core/commands/commands.ts';
import {isPhone} from '../../core/widgets/phone.ts';
import {cellHistoryCommand} from '../history/panel-state.ts';
import {useSheet} from '../records/sheet-context.ts';
import {useClipboard} from './clipboard/use-clipboard.ts';
import {CellEditor} from './editor/cell-editor.tsx';
import {useEditKeys} from './editor/use-edit-keys.ts';
import {useGrid} from './grid-context.ts';
import {ROW_NUMBER} from './layout.ts';
import {ContextMenu} from './menus/context-menu.tsx';
import {useCursor} from './use-cursor.ts';
import {useHeaderDrags} from './use-header-drags.ts';
import {useMouse} from './use-mouse.ts';
import {useMoves} from './use-moves.ts';
import {useRangePaint} from './use-range-paint.ts';
import {useRecordCommands} from './use-record-commands.ts';
import {useTrueRowIndexes} from './use-true-row-indexes.ts';

/** On a phone, an open row has its evidence under its list. */
const STACKED_EXTRA = 150;

/** Everything that makes the grid a spreadsheet. It is mounted once the grid is ready. */
export function GridControls(): ReactNode {
  const sheet = useSheet();
  const {view, surface} = sheet;
  const {layout, menu} = useGrid();
  const blockHeight = useEffectEvent(() => {
    const height = typeof surface.blockHeight === 'number' ? surface.blockHeight : surface.blockHeight(sheet);
    return isPhone() ? height + STACKED_EXTRA : height;
  });
  useLayoutEffect(() => layout.window.connect(() => blockHeight()), [layout, surface]);
  const unfoldedId = sheet.unfolded && sheet.sheet.targets[sheet.unfolded.key];
  useEffect(() => {
    // A frame later, when the grid has its connectors' columns, which follow it.
    const frame = requestAnimationFrame(() => unfoldedId && layout.api?.ensureColumnVisible(unfoldedId, 'start'));
    return () => cancelAnimationFrame(frame);
  }, [layout, unfoldedId]);
  useCursor();
  useRangePaint();
  useTrueRowIndexes();
  useMouse();
  useMoves();
  useEditKeys();
  useHeaderDrags();
  const cell = useClipboard();
  const record = useRecordCommands();

  function openMenu(ofColumn: boolean): void {
    const cursor = view.cursor.get();
    const box = cursor && layout.element(cursor)?.getBoundingClientRect();
    if (!cursor || !box || (ofColumn && !layout.dataColumn(cursor.columnId))) return;
    const kind = ofColumn ? 'header' : cursor.columnId === ROW_NUMBER ? 'row' : 'cell';
    menu.set({kind, columnId: cursor.columnId, x: box.left, y: box.bottom});
  }
  useCommands(
    [
      ...cell,
      ...record,
      cellHistoryCommand,
      {label: 'Open the cell’s menu', group: 'Edit', keys: ['shift+f10'], run: () => openMenu(false)},
      {label: 'Open the column’s menu', group: 'Edit', keys: ['alt+arrowdown'], run: () => openMenu(true)},
    ],
    {priority: -1, where: layout.ownsKeys},
  );
  return (
    <>
      <CellEditor />
      <ContextMenu cell={cell} history={[cellHistoryCommand]} record={record} />
    </>
  );
}
