import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../database/sql.ts';
import type {Services} from '../services.ts';
import type {Auth} from './auth.ts';
import {hashToken, isSameSecret} from './tokens.ts';
import {firstWorkspace, needsOwner} from './workspaces.ts';

export type Joiner = {token: string; name: string; email: string; password: string};
type Seat = {workspaceId: string; role: Role};

/** Uses up the one-time owner link or an invitation. It is given back if the transaction fails. */
async function claimSeat(sql: Sql, {settings}: Services, token: string): Promise<Seat> {
  if (isSameSecret(token, settings.WINNOW_SETUP_TOKEN)) {
    const workspaceId = await firstWorkspace(sql);
    await sql`select from workspaces where id = ${workspaceId} for no key update`;
    if (await needsOwner(sql)) return {workspaceId, role: 'owner'};
    throw new Refusal('conflict', 'This link has already been used to create the owner. Sign in instead.');
  }
  const [seat] = await sql<Seat[]>`
    update invitations set used_at = now()
    where token_hash = ${hashToken(token)} and used_at is null and expires_at > now()
    returning workspace_id as "workspaceId", role`;
  if (!seat) throw new Refusal('not-found', 'This link has expired or has been used. Ask an owner for a new one.');
  return seat;
}

/** A new account, or the existing one of somebody who was removed and knows their password. */
async function accountFor(sql: Sql, auth: Auth, {name, email, password}: Joiner): Promise<string> {
  const [known] = await sql<{id: string}[]>`select id from auth_users where email = ${email}`;
  if (!known) return (await auth.api.signUpEmail({body: {name, email, password}})).user.id;
  const proven = await auth.api.signInEmail({body: {email, password}}).catch(() => undefined);
  if (!proven) throw new Refusal('conflict', 'This e-mail address already has an account, with another password.');
  return known.id;
}

export async function join(services: Services, auth: Auth, joiner: Joiner): Promise<void> {
  await services.sql.begin(async sql => {
    const {workspaceId, role} = await claimSeat(sql, services, joiner.token);
    const added = await sql`
      insert into members (id, workspace_id, name, email, role)
      values (${await accountFor(sql, auth, joiner)}, ${workspaceId}, ${joiner.name}, ${joiner.email}, ${role})
      on conflict (id) do update set name = excluded.name, role = excluded.role, removed_at = null
        where members.removed_at is not null and members.workspace_id = excluded.workspace_id
      returning id`;
    if (added.length === 0) {
      throw new Refusal('conflict', 'This e-mail address already belongs to a workspace. Sign in, or use another.');
    }
  });
}
