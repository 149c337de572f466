import {type ReactNode, useEffect, useEffectEvent} from 'react';
import {useSearchParams} from 'wouter';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {canBeAssigned} from '../../../zero-schema/sheets/team/assignee.ts';
import {assignRecord} from '../../../zero-schema/sheets/team/verbs.ts';
import {useMembers} from '../../core/accounts/use-members.ts';
import {Slot} from '../../core/shell/feature.tsx';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSelected, useStore} from '../../core/widgets/store.ts';
import {MergedRecords} from '../duplicates/merged-records.tsx';
import {useRow, useSheet} from '../records/sheet-context.ts';
import {queryWith} from '../records/view-state.ts';
import {SidePanel, sidePanel} from '../views/side-panel.tsx';
import {Comments} from './comments.tsx';

function AssigneeField({record}: {record: SheetRecord}): ReactNode {
  const {act} = useVerbs();
  const people = useMembers().filter(member => canBeAssigned(member) || member.id === record.assigneeId);
  return (
    <SelectField
      label="Assigned to"
      value={record.assigneeId ?? ''}
      options={[{value: '', label: 'Nobody'}, ...people.map(({id, name}) => ({value: id, label: name}))]}
      disabled={useSheet().readOnly !== null}
      onChange={userId => act(assignRecord, {recordId: record.id, userId: userId || null})}
    />
  );
}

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
export function RecordPanel(): ReactNode {
  const {sheet, view} = useSheet();
  useRecordInAddress();
  const isOpen = useStore(sidePanel) === 'record';
  const record = useRow(useSelected(view.cursor, cursor => (isOpen ? cursor?.recordId : undefined)))?.record;
  if (!isOpen) return null;
  return (
    <SidePanel label="Record" title={record && recordName(sheet, record)}>
      {record ? (
        <div key={record.id} className="stack">
          <AssigneeField record={record} />
          <Slot name="recordPanel" />
          <Comments recordId={record.id} />
          <MergedRecords record={record} />
        </div>
      ) : (
        <p className="muted">Put the cursor on a record to see its comments.</p>
      )}
    </SidePanel>
  );
}
