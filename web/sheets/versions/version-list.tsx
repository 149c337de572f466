import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {DESTINATIONS, type FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {request, saveDownload, type Waiting} from '../../core/sync/api.ts';
import {useWaiting} from '../../core/sync/use-waiting.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {tell} from '../../core/widgets/toasts.tsx';
import {useTask} from '../../core/widgets/use-task.ts';
import {Working} from '../../core/widgets/working.tsx';
import {DESTINATION_WORDS} from '../export/destinations.ts';
import {useSheet} from '../records/sheet-context.ts';
import {OpenVersion, RestoreDialog} from './version-dialogs.tsx';

async function exportAs({id}: Version, {format, style}: FileFormat, waiting: Waiting): Promise<void> {
  const response = await request(`/versions/${id}/export/${format}?style=${style}`, {}, waiting);
  const marked = Number(response.headers.get('winnow-marked-cells'));
  await saveDownload(response);
  if (marked > 0) tell(`An apostrophe went into ${counted(marked, 'cell')}.`);
}

function VersionCard({version, onCompare}: {version: Version; onCompare(): void}): ReactNode {
  const {readOnly} = useSheet();
  const nameOf = useNameOf();
  const [dialog, setDialog] = useState<'open' | 'restore'>();
  const {busy, problem, attempt} = useTask();
  const {share, wait} = useWaiting();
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
        <Menu trigger={<Button disabled={busy}>Export</Button>}>
          {DESTINATION_WORDS.map(({destination, place, format}) => (
            <MenuItem
              key={destination}
              onSelect={() => attempt(() => wait(waiting => exportAs(version, DESTINATIONS[destination], waiting)))}
            >
              <span className="grow">{place}</span>
              <span className="muted">{format}</span>
            </MenuItem>
          ))}
        </Menu>
        <Button disabled={readOnly !== null} onClick={() => setDialog('restore')}>
          Restore…
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {busy && <Working share={share}>Writing the file…</Working>}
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
