import {type ReactNode, useEffect, useEffectEvent, useState} from 'react';
import {useSearchParams} from 'wouter';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useCommands} from '../../core/commands/commands.ts';
import {MenuItem} from '../../core/widgets/menu.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {CELL_TYPES} from '../../sheets/grid/types/cell-types.ts';
import {useRow, useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import {SidePanel, sidePanel} from '../../sheets/views/side-panel.tsx';
import {DossierDialog} from './dossier-dialog.tsx';
import {Organisation, OrganisationActions} from './organisation.tsx';

const OPEN = 'The organisation’s page';

/** A notice's address names a record. It is followed once, when that record has synced. */
function useRecordInAddress(): void {
  const {view} = useSheet();
  const [params, setParams] = useSearchParams();
  const recordId = useRow(params.get('record') ?? undefined)?.id;
  const show = useEffectEvent((id: string) => {
    view.goTo(id);
    sidePanel.set('record');
    setParams(queryWith({record: null}), {replace: true});
  });
  useEffect(() => {
    if (recordId) show(recordId);
  }, [recordId]);
}

/** It follows the cursor. */
export function OrganisationPanel(): ReactNode {
  const {sheet, view} = useSheet();
  useRecordInAddress();
  const isOpen = useStore(sidePanel) === 'record';
  const record = useRow(useSelected(view.cursor, cursor => (isOpen ? cursor?.recordId : undefined)))?.record;
  if (!isOpen) return null;
  return (
    <SidePanel
      label="Record"
      title={record && recordName(sheet, record)}
      actions={record && <OrganisationActions recordId={record.id} />}
    >
      {record ? (
        <Organisation key={record.id} record={record} />
      ) : (
        <p className="muted">Put the cursor on a record to see its page.</p>
      )}
    </SidePanel>
  );
}

export function OrganisationMenuItem(): ReactNode {
  return useSheet().sheet.kind === 'list' && <MenuItem onSelect={() => sidePanel.set('record')}>{OPEN}</MenuItem>;
}

export function OrganisationCommands(): ReactNode {
  const {sheet, view, columns} = useSheet();
  const [isMaking, setMaking] = useState(false);
  const column = useSelected(view.cursor, cursor => columns.find(({id}) => id === cursor?.columnId));
  const ticks = column !== undefined && CELL_TYPES[column.type].toggle !== undefined;
  const toggle = (): void => sidePanel.set(sidePanel.get() === 'record' ? null : 'record');
  useCommands([
    {label: OPEN, group: 'Records', keys: [' '], disabled: ticks, run: toggle},
    {label: 'Dossiers of this view…', group: 'Records', disabled: sheet.kind !== 'list', run: () => setMaking(true)},
  ]);
  return isMaking && <DossierDialog onClose={() => setMaking(false)} />;
}
