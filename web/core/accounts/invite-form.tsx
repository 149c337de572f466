import {type ReactNode, useState} from 'react';
import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {invite} from '../../../zero-schema/core/accounts/verbs.ts';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {Problem, SelectField} from '../widgets/field.tsx';
import {useTask} from '../widgets/use-task.ts';
import {LinkField} from './link-field.tsx';
import {OpenInvitations} from './open-invitations.tsx';

const ROLE_OPTIONS: {value: Role; label: string}[] = [
  {value: 'editor', label: 'Editor: edits, fires and triages'},
  {value: 'viewer', label: 'Viewer: reads and exports'},
  {value: 'owner', label: 'Owner: also manages people and keys'},
];

export function InviteForm(): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const [role, setRole] = useState<Role>('editor');
  const [link, setLink] = useState<string>();
  return (
    <section className="card padded stack">
      <h2>Invite someone</h2>
      <div className="row" style={{alignItems: 'end'}}>
        <SelectField label="Role" value={role} options={ROLE_OPTIONS} onChange={setRole} />
        <Button
          look="primary"
          disabled={busy}
          onClick={() => attempt(async () => setLink((await call(invite, {role})).link))}
        >
          Make an invitation link
        </Button>
      </div>
      <Problem>{problem}</Problem>
      {link && (
        <LinkField label="Invitation link. It works once, within seven days, and is shown only now." link={link} />
      )}
      <OpenInvitations latestLink={link} />
    </section>
  );
}
