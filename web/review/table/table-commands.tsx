import {type ReactNode, useCallback, useLayoutEffect} from 'react';
import {readCell} from '../../../zero-schema/sheets/records/cell.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {openEvidence, type PackCell} from '../../enrich/fires/next-suggestion.ts';
import {stepUnderCursor} from '../../enrich/fires/pack-row.ts';
import {InPack, packsFilling, usePackInHand} from '../../sheets/records/in-hand.tsx';
import type {OpenSheet} from '../../sheets/records/open-sheet.ts';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {useViewState} from '../../sheets/records/view-state.ts';
import {packOfCell} from './cell-pack.ts';
import {surfaceOf} from './table-block.tsx';

function cellUnderCursor(sheet: OpenSheet): PackCell | undefined {
  const row = sheet.view.current();
  const pack = row && packOfCell(packsFilling(sheet, sheet.view.cursor.get()?.columnId), row);
  return pack && {recordId: row.id, pack};
}

/** False for a cell that nothing has looked for. Enter edits that, as in any spreadsheet. */
function hasEvidence(sheet: OpenSheet, {recordId, pack}: PackCell): boolean {
  const row = sheet.store.get(recordId);
  const source = row && readCell(row.record, sheet.sheet.targets[pack.key] ?? '').source;
  return (
    !!row?.states[pack.key]?.runId || !!row?.states[pack.key]?.best || source?.kind === 'accepted' || !!source?.evidence
  );
}

/** The pack in hand follows the cursor and the open row, and the open row follows the cursor along it. */
function useFollowColumn(): void {
  const sheet = useSheet();
  useLayoutEffect(() => {
    const {view, unfolded, filled} = sheet;
    function followOpen(): void {
      const pack = filled.find(({key}) => key === view.open.get()?.packKey);
      if (pack) view.packKey.set(pack.key);
    }
    function followCursor(): void {
      const [cursor, open] = [view.cursor.get(), view.open.get()];
      const isElsewhere = open !== null && open.recordId !== cursor?.recordId;
      const staysOpen = packsFilling(sheet, cursor?.columnId).some(({key}) => key === open?.packKey);
      const pack = unfolded && stepUnderCursor(sheet, unfolded) ? unfolded : cellUnderCursor(sheet)?.pack;
      if (!pack || isElsewhere || staysOpen) return;
      view.packKey.set(pack.key);
      if (open && open.packKey !== pack.key) view.open.set({recordId: open.recordId, packKey: pack.key});
    }
    followOpen();
    const stops = [view.open.subscribe(followOpen), view.cursor.subscribe(followCursor)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [sheet]);
}

export function TableCommands(): ReactNode {
  const sheet = useSheet();
  const {view, unfolded} = sheet;
  const [, update] = useViewState();
  const pack = usePackInHand();
  useFollowColumn();

  const where = useCallback(
    (target: Element) => {
      const cell = cellUnderCursor(sheet);
      return (target === document.body || target.matches('.ag-cell')) && !!cell && hasEvidence(sheet, cell);
    },
    [sheet],
  );
  function toggleEvidence(): void {
    const cell = cellUnderCursor(sheet);
    if (view.open.get()?.recordId === cell?.recordId) view.open.set(null);
    else if (cell) openEvidence(sheet, cell);
  }
  useCommands([{label: 'Show or hide a cell’s evidence', group: 'On a row', keys: ['enter'], run: toggleEvidence}], {
    where,
  });
  useCommands([
    {
      label: 'Unfold or fold this column',
      group: 'Columns',
      keys: ['shift+z'],
      disabled: !pack,
      run: () => update({unfoldedKey: pack === unfolded ? null : pack?.key}),
    },
  ]);

  const Commands = pack && surfaceOf(sheet, pack).Commands;
  return (
    pack &&
    Commands && (
      <InPack pack={pack}>
        <Commands />
      </InPack>
    )
  );
}
