import {type ReactNode, useState} from 'react';
import type {Version} from '../../zero-schema/versions/comparison.ts';
import {counted} from '../../zero-schema/words.ts';
import {useNameOf} from '../members/use-members.ts';
import {useSheet} from '../sheet/sheet-context.ts';
import {request, saveDownload} from '../sync/api.ts';
import {Button} from '../ui/button.tsx';
import {messageOf} from '../ui/format.ts';
import {Menu, MenuItem} from '../ui/menu.tsx';
import {Ago} from '../ui/time.tsx';
import {complain} from '../ui/toasts.tsx';
import {OpenVersion, RestoreDialog} from './version-dialogs.tsx';

const exportAs = ({id}: Version, format: string): Promise<void> =>
  request(`/versions/${id}/export/${format}`)
    .then(saveDownload)
    .catch(error => complain(messageOf(error)));

function VersionCard({version, onCompare}: {version: Version; onCompare(): void}): ReactNode {
  const {readOnly} = useSheet();
  const nameOf = useNameOf();
  const [dialog, setDialog] = useState<'open' | 'restore'>();
  const close = (): void => setDialog(undefined);
  return (
    <li className="card version stack tight">
      <strong>
        {version.number} · {version.name}
      </strong>
      <span className="muted">
        {counted(version.recordCount, 'record')} · {nameOf(version.createdBy)}, <Ago time={version.createdAt} />
      </span>
      <div className="row">
        <Button onClick={() => setDialog('open')}>Open</Button>
        <Button onClick={onCompare}>Compare</Button>
        <Menu trigger={<Button>Export</Button>}>
          <MenuItem onSelect={() => exportAs(version, 'csv')}>CSV</MenuItem>
          <MenuItem onSelect={() => exportAs(version, 'xlsx')}>Excel</MenuItem>
        </Menu>
        <Button disabled={readOnly !== null} onClick={() => setDialog('restore')}>
          Restore…
        </Button>
      </div>
      {dialog === 'open' && <OpenVersion version={version} onClose={close} />}
      {dialog === 'restore' && <RestoreDialog version={version} onClose={close} />}
    </li>
  );
}

export function VersionList({
  versions,
  onCompare,
}: {
  versions: readonly Version[];
  onCompare(id: string): void;
}): ReactNode {
  if (versions.length === 0) return <p className="muted">This sheet has no version yet.</p>;
  return (
    <ol className="stack tight" aria-label="Versions">
      {versions.map(version => (
        <VersionCard key={version.id} version={version} onCompare={() => onCompare(version.id)} />
      ))}
    </ol>
  );
}
