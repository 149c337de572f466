import {type ReactNode, useState} from 'react';
import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {invite} from '../../../zero-schema/core/accounts/verbs.ts';
import {MailStatus, useHasMail} from '../mail/mail-status.tsx';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {Problem, SelectField, TextField} from '../widgets/field.tsx';
import {useTask} from '../widgets/use-task.ts';
import {LinkField} from './link-field.tsx';
import {OpenInvitations} from './open-invitations.tsx';

const ROLE_OPTIONS: {value: Role; label: string}[] = [
  {value: 'editor', label: 'Editor: edits, fills and reviews'},
  {value: 'viewer', label: 'Viewer: reads and exports'},
  {value: 'owner', label: 'Owner: also manages people and keys'},
];

export function InviteForm(): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [role, setRole] = useState<Role>('editor');
  const [email, setEmail] = useState('');
  const [{link, deliveryId}, setMade] = useState<{link?: string; deliveryId?: string}>({});
  const hasMail = useHasMail();
  async function make(): Promise<void> {
    setMade(await call(invite, {role, email: email.trim() || undefined}));
    setEmail('');
  }
  return (
    <section className="card padded stack">
      <h2>Invite someone</h2>
      <div className="row" style={{alignItems: 'end'}}>
        <SelectField label="Role" value={role} options={ROLE_OPTIONS} onChange={setRole} />
        {hasMail && (
          <TextField
            label="Mail it to (optional)"
            type="email"
            value={email}
            onChange={({target}) => setEmail(target.value)}
          />
        )}
        <Button look="primary" disabled={busy} onClick={() => attempt(make)}>
          {email.trim() ? 'Mail the invitation' : 'Make an invitation link'}
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {deliveryId && <MailStatus deliveryId={deliveryId} />}
      {link && (
        <LinkField label="Invitation link. It works once, within seven days, and is shown only now." link={link} />
      )}
      <OpenInvitations latestLink={link} />
    </section>
  );
}
