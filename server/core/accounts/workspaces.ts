import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {randomId} from '../../../zero-schema/core/ids.ts';
import {type Sql, timestamp} from '../database/sql.ts';
import type {Settings} from '../settings.ts';
import {hashToken, newToken} from './tokens.ts';

const FIRST_WORKSPACE = 'first';
const INVITATION_MS = 7 * 86_400_000;

export async function createWorkspace(sql: Sql, name: string, id: string = randomId()): Promise<string> {
  await sql`insert into workspaces (id, name) values (${id}, ${name}) on conflict do nothing`;
  return id;
}

/** The workspace of the one-time link and of the command line. It can hold sheets before it has an owner. */
export const firstWorkspace = (sql: Sql): Promise<string> => createWorkspace(sql, 'Workspace', FIRST_WORKSPACE);

export async function needsOwner(sql: Sql): Promise<boolean> {
  return (await sql`select from members where workspace_id = ${FIRST_WORKSPACE} limit 1`).length === 0;
}

export async function createInvitation(
  sql: Sql,
  settings: Pick<Settings, 'publicUrl'>,
  {workspaceId, role, createdBy}: {workspaceId: string; role: Role; createdBy: string | null},
): Promise<{link: string; expiresAt: number}> {
  const token = newToken();
  const expiresAt = Date.now() + INVITATION_MS;
  await sql`
    insert into invitations (id, workspace_id, token_hash, role, created_by, expires_at)
    values (${randomId()}, ${workspaceId}, ${hashToken(token)}, ${role}, ${createdBy}, ${timestamp(sql, expiresAt)})`;
  // After the "#", the token stays out of server logs and referrers.
  return {link: `${settings.publicUrl}/join#${token}`, expiresAt};
}
