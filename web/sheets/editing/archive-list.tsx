import {useQuery} from '@rocicorp/zero/react';
import {type ReactNode, useState} from 'react';
import {queries} from '../../../zero-schema/queries.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {MAX_ERASED} from '../../../zero-schema/sheets/editing/limits.ts';
import {restoreColumn, restoreRecords} from '../../../zero-schema/sheets/editing/verbs.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {useSession} from '../../core/accounts/session.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {EraseRecords} from '../erasing/erase-dialog.tsx';
import {usePaging} from '../history/use-paging.tsx';
import {useSheet} from '../records/sheet-context.ts';

type ArchivedProps = {name: string; at: number | null; restore(): unknown; erase?(): void};

function Archived({name, at, restore, erase}: ArchivedProps): ReactNode {
  return (
    <li className="row">
      <div className="grow">
        <p className="clip" title={name}>
          {name}
        </p>
        <p className="muted">{at !== null && <Ago time={at} />}</p>
      </div>
      {erase && (
        <Button look="quiet" aria-label={`Erase ${name}`} onClick={erase}>
          Erase…
        </Button>
      )}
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
  const isOwner = useSession().identity.role === 'owner';
  const [erasing, setErasing] = useState<readonly SheetRecord[]>();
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
            erase={isOwner ? () => setErasing([record]) : undefined}
          />
        ))}
      </ul>
      {more(records.length)}
      {isOwner && records.length > 1 && (
        <Button onClick={() => setErasing(records.slice(0, MAX_ERASED))}>
          Erase {records.length > MAX_ERASED ? `the first ${MAX_ERASED}` : `these ${records.length}`}…
        </Button>
      )}
      {erasing && <EraseRecords sheet={sheet} records={erasing} onClose={() => setErasing(undefined)} />}
    </>
  );
}
