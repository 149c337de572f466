import type {ReactNode} from 'react';
import {useLocation} from 'wouter';
import {Screen} from '../shell/screen.tsx';
import {MenuItem} from '../widgets/menu.tsx';
import {InviteForm} from './invite-form.tsx';
import {MemberRow} from './member-row.tsx';
import {useSession} from './session.ts';
import {useMembers} from './use-members.ts';

export function MembersMenuItem(): ReactNode {
  const [, navigate] = useLocation();
  return <MenuItem onSelect={() => navigate('/members')}>Members</MenuItem>;
}

export function MembersPage(): ReactNode {
  const members = useMembers().filter(member => member.removedAt === null);
  return (
    <Screen title="Members">
      <main className="page stack">
        {useSession().identity.role === 'owner' && <InviteForm />}
        <div className="card">
          <table className="table stacks">
            <thead>
              <tr>
                <th>Name</th>
                <th>E-mail</th>
                <th>Role</th>
                <th>
                  <span className="unseen">Actions</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {members.map(member => (
                <MemberRow key={member.id} member={member} />
              ))}
            </tbody>
          </table>
        </div>
      </main>
    </Screen>
  );
}
