import {type ReactNode, useState} from 'react';
import {ROLES, type Role} from '../../../zero-schema/core/accounts/roles.ts';
import {removeMember, resetPassword, setRole} from '../../../zero-schema/core/accounts/verbs.ts';
import type {Member} from '../../../zero-schema/schema.ts';
import {MailStatus, useHasMail} from '../mail/mail-status.tsx';
import {useVerbs} from '../sync/use-verbs.ts';
import {Button} from '../widgets/button.tsx';
import {Chip} from '../widgets/chip.tsx';
import {Dialog} from '../widgets/dialog.tsx';
import {Problem} from '../widgets/field.tsx';
import {useTask} from '../widgets/use-task.ts';
import {Avatar} from './avatar.tsx';
import {LinkField} from './link-field.tsx';
import {useSession} from './session.ts';

const ROLE_NAMES: Record<Role, string> = {viewer: 'Viewer', editor: 'Editor', owner: 'Owner'};

function RemoveDialog({member, onClose}: {member: Member; onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  return (
    <Dialog title={`Remove ${member.name}?`} width={420} onClose={onClose}>
      <p>
        They are signed out everywhere, and their API tokens are revoked. Their edits, decisions and comments stay, and
        an invitation brings them back.
      </p>
      <Problem>{problem}</Problem>
      <div className="row end">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          look="primary"
          disabled={busy}
          onClick={() => attempt(() => call(removeMember, {userId: member.id}).then(onClose))}
        >
          Remove
        </Button>
      </div>
    </Dialog>
  );
}

function ResetDialog({member, firstLink, onClose}: {member: Member; firstLink: string; onClose(): void}): ReactNode {
  const {call} = useVerbs();
  const {busy, problem, attempt} = useTask();
  const hasMail = useHasMail();
  const [{link, deliveryId}, setMade] = useState<{link: string; deliveryId?: string}>({link: firstLink});
  const mailIt = async (): Promise<void> => setMade(await call(resetPassword, {userId: member.id, byMail: true}));
  return (
    <Dialog title={`A new password for ${member.name}`} onClose={onClose}>
      <p>Give them this link. Their old password works until they use it.</p>
      <LinkField label="Password link. It works once, within a day, and is shown only now." link={link} />
      <Problem>{problem}</Problem>
      {deliveryId && <MailStatus deliveryId={deliveryId} />}
      {hasMail && !deliveryId && (
        <div className="row">
          <Button disabled={busy} onClick={() => attempt(mailIt)}>
            Mail a new link to {member.email}
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function OwnerActions({member}: {member: Member}): ReactNode {
  const {act} = useVerbs();
  const [removing, setRemoving] = useState(false);
  const [link, setLink] = useState<string>();
  return (
    <div className="row end">
      <Button onClick={async () => setLink((await act(resetPassword, {userId: member.id}))?.link)}>
        Reset password
      </Button>
      <Button onClick={() => setRemoving(true)}>Remove</Button>
      {removing && <RemoveDialog member={member} onClose={() => setRemoving(false)} />}
      {link && <ResetDialog member={member} firstLink={link} onClose={() => setLink(undefined)} />}
    </div>
  );
}

/** Choosing in the list changes nothing by itself, since one arrow key does that. */
function RoleField({member}: {member: Member}): ReactNode {
  const {act} = useVerbs();
  const [chosen, choose] = useState<Role>();
  return (
    <div className="row">
      <select
        className="input"
        aria-label={`Role of ${member.name}`}
        value={chosen ?? member.role}
        onChange={({target}) => choose(ROLES.find(role => role === target.value))}
      >
        {ROLES.map(each => (
          <option key={each} value={each}>
            {ROLE_NAMES[each]}
          </option>
        ))}
      </select>
      {chosen && chosen !== member.role && (
        <Button
          look="primary"
          onClick={() => act(setRole, {userId: member.id, role: chosen}).then(() => choose(undefined))}
        >
          Make {chosen}
        </Button>
      )}
    </div>
  );
}

export function MemberRow({member}: {member: Member}): ReactNode {
  const {userId, role} = useSession().identity;
  return (
    <tr>
      <td>
        <div className="row">
          <Avatar userId={member.id} />
          {member.name}
          {member.id === userId && <Chip>You</Chip>}
        </div>
      </td>
      <td>{member.email}</td>
      <td>{role === 'owner' ? <RoleField member={member} /> : ROLE_NAMES[member.role]}</td>
      <td>{role === 'owner' && <OwnerActions member={member} />}</td>
    </tr>
  );
}
