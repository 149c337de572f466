import {type ReactNode, useState} from 'react';
import {listInvitations, revokeInvitation} from '../../../zero-schema/core/accounts/verbs.ts';
import {useRead} from '../sync/use-read.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {dateTime} from '../widgets/format.ts';
import {useMembers, useNameOf} from './use-members.ts';

/** `latestLink` is the one just made, whose invitation the list must now include. */
export function OpenInvitations({latestLink}: {latestLink: string | undefined}): ReactNode {
  const {act} = useVerbs();
  const nameOf = useNameOf();
  const [revoked, setRevoked] = useState<string>();
  const {result} = useRead(listInvitations, {}, [latestLink, revoked, useMembers()]);
  if (!result?.invitations.length) return null;
  return (
    <ul className="stack tight" aria-label="Unused invitations">
      {result.invitations.map(({id, role, createdBy, expiresAt}) => (
        <li key={id} className="row">
          <span className="grow">
            An unused link for a new {role}{' '}
            <span className="muted">
              from {nameOf(createdBy)}, good until {dateTime(expiresAt)}
            </span>
          </span>
          <Button onClick={() => act(revokeInvitation, {invitationId: id}).then(() => setRevoked(id))}>Revoke</Button>
        </li>
      ))}
    </ul>
  );
}
