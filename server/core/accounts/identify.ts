import type {Identity} from '../../../zero-schema/core/accounts/roles.ts';
import type {Sql} from '../database/sql.ts';
import type {Services} from '../services.ts';
import type {Auth} from './auth.ts';

/** A person's workspace and role as they stand now, or nothing once they have been removed. */
export async function findIdentity(sql: Sql, userId: string): Promise<Identity | undefined> {
  const [identity] = await sql<Identity[]>`
    select id as "userId", workspace_id as "workspaceId", role from members where id = ${userId} and removed_at is null`;
  return identity;
}

export async function identify({sql}: Services, auth: Auth, headers: Headers): Promise<Identity | undefined> {
  // Only GET /api/session renews a session, because only its reply can carry the renewed cookie to the browser.
  const session = await auth.api.getSession({headers, query: {disableRefresh: true}});
  return session ? findIdentity(sql, session.user.id) : undefined;
}
