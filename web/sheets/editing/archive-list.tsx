import {useQuery} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import {restoreColumn, restoreRecords} from '../../../zero-schema/sheets/editing/verbs.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {usePaging} from '../history/use-paging.tsx';
import {useSheet} from '../records/sheet-context.ts';

function Archived({name, at, restore}: {name: string; at: number | null; restore(): unknown}): ReactNode {
  return (
    <li className="row">
      <span className="grow clip">{name}</span>
      <span className="muted">{at !== null && <Ago time={at} />}</span>
      <Button aria-label={`Restore ${name}`} disabled={useSheet().readOnly !== null} onClick={restore}>
        Restore
      </Button>
    </li>
  );
}

export function ArchiveList(): ReactNode {
  const {sheet} = useSheet();
  const {act} = useVerbs();
  const {limit, more} = usePaging();
  const sheetId = sheet.id;
  const [columns, columnsResult] = useQuery(queries.editing.deletedColumns({sheetId}));
  const [records, recordsResult] = useQuery(queries.editing.archivedRecords({sheetId, limit}));
  const none = ({type}: {type: string}) => <p className="muted">{type === 'complete' ? 'None.' : 'Loading…'}</p>;
  return (
    <>
      <h3>Deleted columns</h3>
      {columns.length === 0 && none(columnsResult)}
      <ul className="stack tight">
        {columns.map(({id, name, archivedAt}) => (
          <Archived key={id} name={name} at={archivedAt} restore={() => act(restoreColumn, {columnId: id})} />
        ))}
      </ul>
      <h3>Archived records</h3>
      {records.length === 0 && none(recordsResult)}
      <ul className="stack tight">
        {records.map(record => (
          <Archived
            key={record.id}
            name={recordName(sheet, record)}
            at={record.archivedAt}
            restore={() => act(restoreRecords, {sheetId, recordIds: [record.id]})}
          />
        ))}
      </ul>
      {more(records.length)}
    </>
  );
}
