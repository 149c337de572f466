import {afterAll} from 'vitest';
import type {Role} from '../../../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../../../zero-schema/core/ids.ts';
import {listen} from '../../http/listen.ts';
import type {Services} from '../../services.ts';
import {createInvitation} from '../workspaces.ts';

export const PASSWORD = 'a long enough password';

export const tokenOf = ({link}: {link: string}) => link.split('#')[1];

export const cookieOf = (reply: Response) =>
  reply.headers
    .getSetCookie()
    .map(cookie => cookie.split(';')[0])
    .join('; ');

/** A server on loopback, for one test file. Call it at the file's top level. */
export async function serve(services: Services) {
  const server = await listen(services);
  afterAll(server.close);
  const origin = `http://127.0.0.1:${server.port}`;
  const post = (path: string, body: unknown) =>
    fetch(`${origin}/api${path}`, {method: 'POST', headers: {origin}, body: JSON.stringify(body)});
  const session = async (cookie: string) => (await fetch(`${origin}/api/session`, {headers: {cookie}})).json();
  return {
    origin,
    post,
    session,
    /** A new member with a real account, signed in. */
    async join(workspaceId: string, role: Role) {
      const invitation = await createInvitation(services.sql, services.settings, {workspaceId, role, createdBy: null});
      const email = `${randomId().toLowerCase()}@team.test`;
      const cookie = cookieOf(await post('/join', {token: tokenOf(invitation), name: role, email, password: PASSWORD}));
      return {email, cookie, userId: (await session(cookie)).identity.userId as string};
    },
  };
}
