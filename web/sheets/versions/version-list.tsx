import {type ReactNode, useState} from 'react';
import {counted} from '../../../zero-schema/core/words.ts';
import {DESTINATIONS, type FileFormat} from '../../../zero-schema/sheets/export/format.ts';
import type {Version} from '../../../zero-schema/sheets/versions/comparison.ts';
import {useNameOf} from '../../core/accounts/use-members.ts';
import {request, saveDownload} from '../../core/sync/api.ts';
import {Button} from '../../core/widgets/button.tsx';
import {messageOf} from '../../core/widgets/format.ts';
import {Menu, MenuItem} from '../../core/widgets/menu.tsx';
import {Ago} from '../../core/widgets/time.tsx';
import {complain, tell} from '../../core/widgets/toasts.tsx';
import {DESTINATION_WORDS} from '../export/destinations.ts';
import {useSheet} from '../records/sheet-context.ts';
import {OpenVersion, RestoreDialog} from './version-dialogs.tsx';

const exportAs = ({id}: Version, {format, style}: FileFormat): Promise<void> =>
  request(`/versions/${id}/export/${format}?style=${style}`)
    .then(async response => {
      const marked = Number(response.headers.get('winnow-marked-cells'));
      await saveDownload(response);
      if (marked > 0) tell(`An apostrophe went into ${counted(marked, 'cell')}.`);
    })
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
          {DESTINATION_WORDS.map(({destination, place, format}) => (
            <MenuItem key={destination} onSelect={() => exportAs(version, DESTINATIONS[destination])}>
              <span className="grow">{place}</span>
              <span className="muted">{format}</span>
            </MenuItem>
          ))}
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
