import type {ReactNode} from 'react';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {canBeAssigned} from '../../../zero-schema/sheets/team/assignee.ts';
import {assignRecord} from '../../../zero-schema/sheets/team/verbs.ts';
import {useMembers} from '../../core/accounts/use-members.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {SelectField} from '../../core/widgets/field.tsx';
import {useSheet} from '../records/sheet-context.ts';

export function AssigneeField({record}: {record: SheetRecord}): ReactNode {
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
