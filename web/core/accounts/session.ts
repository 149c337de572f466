import {dropAllDatabases} from '@rocicorp/zero';
import {createContext, use} from 'react';
import type {Session} from '../../../zero-schema/core/accounts/session.ts';
import {request} from '../sync/api.ts';
import {Store} from '../widgets/store.ts';

export type SignedIn = Extract<Session, {signedIn: true}>;

export const session = new Store<Session | undefined>(undefined);

/** True when the login ended under an open page. The page stays, so that waiting changes survive a new sign-in. */
export const signedOut = new Store(false);

const LAST_USER = 'winnow-last-user';

/** Nothing of the workspace stays in the browser of somebody who has been removed from it. */
async function forgetWorkspace(): Promise<void> {
  await dropAllDatabases();
  localStorage.removeItem(LAST_USER);
  if (session.get()?.signedIn) location.assign('/');
}

/** The plain address comes first, since a sheet's page has preloaded it. */
async function readSession(): Promise<Session> {
  const latest: Session = await (await request('/session')).json();
  const was = localStorage.getItem(LAST_USER);
  return latest.signedIn || !was ? latest : (await request(`/session?${new URLSearchParams({was})}`)).json();
}

export async function refreshSession(): Promise<Session> {
  const latest = await readSession();
  if (latest.signedIn) localStorage.setItem(LAST_USER, latest.identity.userId);
  else if (latest.wasRemoved) await forgetWorkspace();
  const lapsed = !latest.signedIn && session.get()?.signedIn === true;
  signedOut.set(lapsed);
  // A new object would start a new Zero client, so an unchanged session keeps the old one.
  if (!lapsed && JSON.stringify(latest) !== JSON.stringify(session.get())) session.set(latest);
  return latest;
}

export const SessionContext = createContext<SignedIn | undefined>(undefined);

export function useSession(): SignedIn {
  const current = use(SessionContext);
  if (!current) throw new Error('useSession needs a signed-in page.');
  return current;
}
