import {useConnectionState, useZero} from '@rocicorp/zero/react';
import {useEffect} from 'react';
import {refreshSession, signedOut} from '../accounts/session.ts';
import {useStore} from '../widgets/store.ts';

/** "reconnecting" still takes writes, which wait in a queue. "offline" and "signed-out" take none. */
export type Link = 'connecting' | 'online' | 'reconnecting' | 'offline' | 'signed-out';

const RECHECK_MS = 3000;

export function useLink(): Link {
  const state = useConnectionState();
  if (useStore(signedOut) || state.name === 'needs-auth') return 'signed-out';
  if (state.name === 'connected') return 'online';
  if (state.name === 'initializing') return 'connecting';
  if (state.name === 'connecting') return state.reason ? 'reconnecting' : 'connecting';
  return 'offline';
}

export const takesWrites = (link: Link): boolean => link !== 'offline' && link !== 'signed-out';

/** Zero waits for ever after an error or a refused login, and cannot tell a lost session from a lost network. */
export function useRecovery(): void {
  const zero = useZero();
  const {name} = useConnectionState();
  useEffect(() => {
    if (name === 'connected' || name === 'closed') return;
    const timer = setInterval(async () => {
      if (document.hidden) return;
      const session = await refreshSession().catch(() => undefined);
      if (session?.signedIn && (name === 'error' || name === 'needs-auth')) await zero.connection.connect();
    }, RECHECK_MS);
    return () => clearInterval(timer);
  }, [zero, name]);
}
