import type {ReactNode} from 'react';
import {cellText} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useCommands} from '../../core/commands/commands.ts';
import type {WebFeature} from '../../core/shell/feature.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {Store, useStore} from '../../core/widgets/store.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {CellEvidence} from './cell-evidence.tsx';

/** The cell whose evidence is open. */
const opened = new Store<{recordId: string; columnId: string} | null>(null);

const LABEL = 'Evidence for this cell…';

/** Undefined while the cursor is on no cell of the sheet's own. */
function useOpener(): (() => void) | undefined {
  const {view, columns} = useSheet();
  const cursor = useStore(view.cursor);
  const column = columns.find(({id}) => id === cursor?.columnId);
  return cursor && column ? () => opened.set({recordId: cursor.recordId, columnId: column.id}) : undefined;
}

function EvidenceMenuItem(): ReactNode {
  const open = useOpener();
  return open && <MenuItem onSelect={open}>{LABEL}</MenuItem>;
}

function EvidenceDialog(): ReactNode {
  const {sheet, columns} = useSheet();
  const open = useOpener();
  const cell = useStore(opened);
  const record = useRow(cell?.recordId)?.record;
  const column = columns.find(({id}) => id === cell?.columnId);
  useCommands([{label: LABEL, group: 'Sheet', disabled: !open, run: () => open?.()}]);
  if (!record || !column) return null;
  return (
    <Dialog title={`${column.name} of ${recordName(sheet, record)}`} width={620} onClose={() => opened.set(null)}>
      <strong className="page-text">{cellText(record, column.id)}</strong>
      <CellEvidence record={record} columnId={column.id} />
    </Dialog>
  );
}

export const evidenceFeature: WebFeature = {
  name: 'evidence',
  slots: {sheetRowMenu: EvidenceMenuItem, sheetOverlay: EvidenceDialog},
};
