import './digests.css';
import {type ReactNode, useState} from 'react';
import {Link, useLocation, useSearchParams} from 'wouter';
import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Digest} from '../../../zero-schema/review/digests/digest.ts';
import {listDigests} from '../../../zero-schema/review/digests/verbs.ts';
import {dayWords} from '../../../zero-schema/review/organisation/happening.ts';
import {useRead} from '../../core/sync/use-read.ts';
import {Button} from '../../core/widgets/button.tsx';
import {Chip} from '../../core/widgets/chip.tsx';
import {Problem} from '../../core/widgets/field.tsx';
import {useSheet} from '../../sheets/records/sheet-context.ts';
import {queryWith} from '../../sheets/records/view-state.ts';
import {NewDigest} from './new-digest.tsx';
import {PastDigest} from './past-digest.tsx';

const addressOf = (sheetId: string, digest: string | null): string =>
  `/sheets/${sheetId}/digests?${queryWith({digest})}`;

export function DigestButton(): ReactNode {
  const {sheet, readOnly} = useSheet();
  const [, navigate] = useLocation();
  return (
    <Button look="primary" onClick={() => navigate(addressOf(sheet.id, null))}>
      {readOnly === null ? 'Make a digest' : 'Digests'}
    </Button>
  );
}

function PastLink({digest, isOpen}: {digest: Digest; isOpen: boolean}): ReactNode {
  const {id, sheetId, title, createdAt, entries, sent, troubled} = digest;
  return (
    <Link href={addressOf(sheetId, id)} aria-current={isOpen}>
      <div>{title}</div>
      <div className="muted">
        {dayWords(createdAt)} · {counted(entries, 'update')}
      </div>
      {sent > 0 && <Chip tone="green">Sent to {figure(sent)}</Chip>}{' '}
      {troubled > 0 && <Chip tone="amber">{figure(troubled)} to look at</Chip>}
    </Link>
  );
}

export function DigestsPage(): ReactNode {
  const sheetId = useSheet().sheet.id;
  const [, navigate] = useLocation();
  const digestId = useSearchParams()[0].get('digest');
  const [changes, setChanges] = useState(0);
  const {result, problem} = useRead(listDigests, {sheetId}, [digestId, changes]);
  if (!result) return <div className="centred">{problem ? <Problem>{problem}</Problem> : 'Loading…'}</div>;
  const refresh = (): void => setChanges(count => count + 1);
  const open = (id: string | null): void => navigate(addressOf(sheetId, id));
  return (
    <div className="digests">
      <nav className="stack" aria-label="Digests">
        <Button look={digestId ? undefined : 'active'} onClick={() => open(null)}>
          New digest
        </Button>
        <h2>Past digests</h2>
        {result.digests.length === 0 && <p className="muted">Each one that you send or save is kept here.</p>}
        <ul>
          {result.digests.map(digest => (
            <li key={digest.id}>
              <PastLink digest={digest} isOpen={digest.id === digestId} />
            </li>
          ))}
        </ul>
      </nav>
      {digestId ? (
        <PastDigest
          key={digestId}
          digestId={digestId}
          channels={result}
          onChange={refresh}
          onDeleted={() => open(null)}
        />
      ) : (
        <NewDigest channels={result} onChannelsChange={refresh} onMade={open} />
      )}
    </div>
  );
}
