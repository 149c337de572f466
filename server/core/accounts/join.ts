import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import type {Sql} from '../database/sql.ts';
import type {Services} from '../services.ts';
import type {Auth} from './auth.ts';
import {hashToken, isSameSecret} from './tokens.ts';
import {firstWorkspace, needsOwner} from './workspaces.ts';

export type Joiner = {token: string; name: string; email: string; password: string};
type Seat = {workspaceId: string; role: Role};

const OWNER_EXISTS = 'This link has already been used to create the owner. Sign in instead.';
const SPENT = 'This link has expired or has been used. Ask an owner for a new one.';

/** Uses up the one-time owner link or an invitation. It is given back if the transaction fails. */
async function claimSeat(sql: Sql, {settings}: Services, token: string): Promise<Seat> {
  if (isSameSecret(token, settings.WINNOW_SETUP_TOKEN)) {
    const workspaceId = await firstWorkspace(sql);
    await sql`select from workspaces where id = ${workspaceId} for no key update`;
    if (await needsOwner(sql)) return {workspaceId, role: 'owner'};
    throw new Refusal('conflict', OWNER_EXISTS);
  }
  const [seat] = await sql<Seat[]>`
    update invitations set used_at = now()
    where token_hash = ${hashToken(token)} and used_at is null and expires_at > now()
    returning workspace_id as "workspaceId", role`;
  if (!seat) throw new Refusal('not-found', SPENT);
  return seat;
}

/**
 * A new account, or the old one of somebody who was removed and knows its password. With another password they start
 * a new account: an invitation names nobody, so it cannot hand over what the old one wrote.
 */
async function accountFor(
  {sql}: Services,
  auth: Auth,
  workspaceId: string,
  {name, email, password}: Joiner,
): Promise<string> {
  const [known] = await sql<{id: string}[]>`select id from auth_users where email = ${email}`;
  if (known) {
    if (await auth.api.signInEmail({body: {email, password}}).catch(() => undefined)) return known.id;
    const retired = await sql`
      update auth_users u set email = u.id || '@removed.invalid' from members m
      where u.id = ${known.id} and m.id = u.id and m.workspace_id = ${workspaceId} and m.removed_at is not null
      returning u.id`;
    if (retired.length === 0) {
      throw new Refusal('conflict', 'This e-mail address already has an account, with another password.');
    }
  }
  return (await auth.api.signUpEmail({body: {name, email, password}})).user.id;
}

/** Refuses a link that `join` would refuse, without using it up. */
export async function checkLink({sql, settings}: Services, token: string): Promise<void> {
  if (isSameSecret(token, settings.WINNOW_SETUP_TOKEN)) {
    if (!(await needsOwner(sql))) throw new Refusal('conflict', OWNER_EXISTS);
    return;
  }
  const open = await sql`
    select from invitations where token_hash = ${hashToken(token)} and used_at is null and expires_at > now()`;
  if (open.length === 0) throw new Refusal('not-found', SPENT);
}

export async function join(services: Services, auth: Auth, joiner: Joiner): Promise<void> {
  await services.sql.begin(async sql => {
    const {workspaceId, role} = await claimSeat(sql, services, joiner.token);
    const added = await sql`
      insert into members (id, workspace_id, name, email, role)
      values (${await accountFor(services, auth, workspaceId, joiner)}, ${workspaceId}, ${joiner.name}, ${joiner.email}, ${role})
      on conflict (id) do update set name = excluded.name, role = excluded.role, removed_at = null
        where members.removed_at is not null and members.workspace_id = excluded.workspace_id
      returning id`;
    if (added.length === 0) {
      throw new Refusal('conflict', 'This e-mail address already belongs to a workspace. Sign in, or use another.');
    }
  });
}
