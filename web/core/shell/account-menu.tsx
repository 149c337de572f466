import {useZero} from '@rocicorp/zero/react';
import type {ReactNode} from 'react';
import {initialsOf} from '../accounts/appearance.ts';
import {useSession} from '../accounts/session.ts';
import {useColourOf} from '../accounts/use-members.ts';
import {post} from '../sync/api.ts';
import {messageOf} from '../widgets/format.ts';
import {Menu, MenuItem, MenuLine} from '../widgets/menu.tsx';
import {complain} from '../widgets/toasts.tsx';
import {Slot} from './feature.tsx';

export function AccountMenu(): ReactNode {
  const {name, email, identity} = useSession();
  const zero = useZero();
  const colourOf = useColourOf();
  async function signOut(): Promise<void> {
    await post('/sign-out', {});
    // The next person at this browser must not find the workspace's rows in its storage.
    await zero.delete();
    location.assign('/');
  }
  const avatar = (
    <button
      type="button"
      className="avatar"
      aria-label={`${initialsOf(name)}: Account of ${name}`}
      style={{background: colourOf(identity.userId)}}
    >
      {initialsOf(name)}
    </button>
  );
  return (
    <Menu trigger={avatar}>
      <MenuItem disabled>
        {email} · {identity.role}
      </MenuItem>
      <MenuLine />
      <Slot name="accountMenu" />
      <MenuItem onSelect={() => signOut().catch(error => complain(messageOf(error)))}>Sign out</MenuItem>
    </Menu>
  );
}
