import type {ColDef} from 'ag-grid-community';
import type {CustomCellRendererProps} from 'ag-grid-react';
import type {ReactNode} from 'react';
import {useMembers} from '../../core/accounts/use-members.ts';
import type {Line, OpenSheet} from '../records/open-sheet.ts';
import {useRow, useSheet} from '../records/sheet-context.ts';
import {assigning} from './assign-dialog.tsx';

const ASSIGNEE = 'assignee';

function AssigneeCell({data}: CustomCellRendererProps<Line>): ReactNode {
  const {view, readOnly} = useSheet();
  const row = useRow(data?.recordId);
  const member = useMembers().find(({id}) => id === row?.record.assigneeId);
  const name = member && (member.removedAt === null ? member.name : `${member.name} (removed)`);
  if (!row || readOnly !== null) return <span className="clip">{name}</span>;
  function open(recordId: string): void {
    view.cursor.set({recordId, columnId: ASSIGNEE});
    assigning.set('selected');
  }
  return (
    <button type="button" className={`assignee clip ${name ? '' : 'muted'}`} tabIndex={-1} onClick={() => open(row.id)}>
      {name ?? 'Assign'}
    </button>
  );
}

export const assigneeColumn = ({hasAssignees}: OpenSheet): ColDef<Line>[] =>
  hasAssignees ? [{colId: ASSIGNEE, headerName: 'Assignee', initialWidth: 120, cellRenderer: AssigneeCell}] : [];
