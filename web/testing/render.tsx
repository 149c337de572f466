import type {ConnectionState} from '@rocicorp/zero';
import {ZeroProvider} from '@rocicorp/zero/react';
import {act, render} from '@testing-library/react';
import {userEvent} from '@testing-library/user-event';
import type {ReactNode} from 'react';
import {onTestFinished, vi} from 'vitest';
import {Router} from 'wouter';
import {memoryLocation} from 'wouter/memory-location';
import type {Role} from '../../zero-schema/core/accounts/roles.ts';
import {SessionContext, type SignedIn} from '../core/accounts/session.ts';
import {Keys} from '../core/commands/key-sheet.tsx';
import {FeaturesContext, type WebFeature} from '../core/shell/feature.tsx';
import {Toasts} from '../core/widgets/toasts.tsx';
import {localZero, type Rows} from './local-zero.ts';

export {screen, waitFor, within} from '@testing-library/react';

const WORKSPACE_ID = 'workspace';
export const USER_ID = 'me';

type Scene = {
  role?: Role;
  /** What has synced. A row is in the signed-in member's workspace unless it says otherwise. */
  rows?: Rows;
  /** The server's results, by verb. To refuse, throw. A write that is left out succeeds as it was predicted. */
  answers?: Record<string, (args) => unknown>;
  /** The features whose slots and hooks the screen should see. */
  features?: readonly WebFeature[];
  path?: string;
};

const inWorkspace = (rows: Rows): Rows =>
  Object.fromEntries(
    Object.entries(rows).map(([table, list]) => [
      table,
      list.map(row => (table === 'workspaces' ? row : {workspaceId: WORKSPACE_ID, ...row})),
    ]),
  );

/** Shows part of a signed-in page, with working keys, toasts, links, queries and verbs, but no server. */
export async function renderScreen(ui: ReactNode, scene: Scene = {}) {
  const {role = 'editor', rows = {}, answers = {}, features = [], path = '/'} = scene;
  const me = {id: USER_ID, name: 'Me', email: 'me@team.test', role, joinedAt: 0};
  const session: SignedIn = {
    signedIn: true,
    identity: {userId: USER_ID, workspaceId: WORKSPACE_ID, role},
    name: me.name,
    email: me.email,
    provisions: {keys: [], addresses: [], sample: []},
  };

  const calls: {verb: string; args: unknown}[] = [];
  function answer(verb: string, args: unknown) {
    calls.push({verb, args});
    return answers[verb]?.(args);
  }
  vi.stubGlobal('fetch', async (url: string, init?: RequestInit) => {
    const verb = url.replace('/api/verbs/', '');
    try {
      if (!answers[verb]) throw new Error(`The test has no answer for ${verb}.`);
      return Response.json({result: await answer(verb, JSON.parse(String(init?.body ?? '{}')))});
    } catch (error) {
      return Response.json({error: {code: error.code ?? 'refused', message: error.message}}, {status: 400});
    }
  });

  const {zero, connection, seed} = localZero(session.identity, answer);
  onTestFinished(async () => {
    vi.unstubAllGlobals();
    await zero.close();
  });
  await seed(inWorkspace({...rows, members: [me, ...(rows.members ?? [])]}));

  const location = memoryLocation({path, record: true});
  const wrapper = ({children}: {children: ReactNode}) => (
    <FeaturesContext value={features}>
      <SessionContext value={session}>
        <ZeroProvider zero={zero}>
          <Router hook={location.hook}>
            {children}
            <Keys />
            <Toasts />
          </Router>
        </ZeroProvider>
      </SessionContext>
    </FeaturesContext>
  );

  return {
    ...(await act(async () => render(ui, {wrapper}))),
    user: userEvent.setup(),
    /** The verbs that reached the server, in order. */
    calls,
    /** The addresses that were visited, in order. */
    visited: location.history,
    /** Rows arrive, as from a colleague or the worker. */
    sync: (more: Rows) => act(() => seed(inWorkspace(more))),
    setConnection: (state: ConnectionState) => act(async () => connection.set(state)),
  };
}
