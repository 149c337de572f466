import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import {compareVersions, readVersion, restoreVersion} from '../../../zero-schema/sheets/versions/verbs.ts';
import {keyWords} from '../../core/commands/keys.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {useVerbs} from '../../core/sync/use-verbs.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Dialog} from '../../core/widgets/dialog.tsx';
import {Problem, TextField} from '../../core/widgets/field.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {Working} from '../../core/widgets/working.tsx';
import {cellCount, structureWords} from './cell-changes.tsx';
import {Pager} from './pager.tsx';

type Props = {version: Version; onClose(): void};

export function OpenVersion({version, onClose}: Props): ReactNode {
  const [{search, offset}, setPage] = useState({search: '', offset: 0});
  const {result, problem, share} = useRead(readVersion, {versionId: version.id, search, offset});
  return (
    <Dialog title={`Version ${version.number}: ${version.name}`} width={1160} onClose={onClose}>
      <form action={form => setPage({search: `${form.get('search')}`, offset: 0})} className="step-fields">
        <TextField label="Find text in this version" name="search" type="search" defaultValue={search} />
        <Button type="submit">Find</Button>
      </form>
      <Problem>{problem}</Problem>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must be able to reach it */}
      <section className="card version-records" aria-label="Records" tabIndex={0}>
        <table className="table">
          <thead>
            <tr>
              {version.columns.map(({id, name}) => (
                <th key={id} className="clip">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {result?.records.map(({id, cells}) => (
              <tr key={id}>
                {version.columns.map(column => (
                  <td key={column.id} className="clip" title={cells[column.id]}>
                    {cells[column.id]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {result && share === undefined ? (
        <p className="muted">{counted(result.total, 'record')}, read-only.</p>
      ) : (
        <Working share={share}>{search ? 'Finding…' : 'Opening…'}</Working>
      )}
      <Pager offset={offset} total={result?.total ?? 0} onMove={to => setPage({search, offset: to})} />
    </Dialog>
  );
}

export function RestoreDialog({version, onClose}: Props): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const {result, share} = useRead(compareVersions, {sheetId: version.sheetId, fromVersionId: version.id});
  async function restore(): Promise<void> {
    const {records, finished} = await call(restoreVersion, {versionId: version.id});
    const done = finished ? `Restored ${version.name}.` : `Restoring ${counted(records, 'record')} in the background.`;
    tell(`${done} ${keyWords('mod+z')} undoes it.`);
    onClose();
  }
  return (
    <Dialog title={`Restore ${version.name}?`} onClose={onClose}>
      <p>
        {result ? (
          `This takes back what everyone has done since: ${[`${counted(cellCount(result), 'cell')} changed`, ...structureWords(result)].join(', ')}.`
        ) : (
          <Working share={share}>Counting what has changed since…</Working>
        )}
      </p>
      <p className="muted">Newer records and columns are archived, not deleted. One undo brings everything back.</p>
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button onClick={onClose}>Cancel</Button>
        <Button look="primary" disabled={busy} onClick={() => attempt(restore)}>
          Restore
        </Button>
      </div>
    </Dialog>
  );
}
