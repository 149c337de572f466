import type {ReactNode} from 'react';
import type {SheetRecord} from '../../zero-schema/schema.ts';
import {recordName} from '../../zero-schema/sheets/lookups.ts';
import {canBeAssigned} from '../../zero-schema/team/assignee.ts';
import {assignRecord} from '../../zero-schema/team/verbs.ts';
import {MergedRecords} from '../finding/merged-records.tsx';
import {SidePanel, sidePanel} from '../finding/side-panel.tsx';
import {useMembers} from '../members/use-members.ts';
import {useRow, useSheet} from '../sheet/sheet-context.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {SelectField} from '../ui/field.tsx';
import {useSelected, useStore} from '../ui/store.ts';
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

/** It follows the cursor. */
export function RecordPanel(): ReactNode {
  const {sheet, view} = useSheet();
  const isOpen = useStore(sidePanel) === 'record';
  const record = useRow(useSelected(view.cursor, cursor => (isOpen ? cursor?.recordId : undefined)))?.record;
  if (!isOpen) return null;
  return (
    <SidePanel label="Record" title={record && recordName(sheet, record)}>
      {record ? (
        <div key={record.id} className="stack">
          <AssigneeField record={record} />
          <Comments recordId={record.id} />
          <MergedRecords record={record} />
        </div>
      ) : (
        <p className="muted">Put the cursor on a record to see its comments.</p>
      )}
    </SidePanel>
  );
}
