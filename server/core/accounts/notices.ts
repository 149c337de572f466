import {randomId} from '../../../zero-schema/core/ids.ts';
import type {Sql} from '../database/sql.ts';

export type NewNotice = {workspaceId: string; userId: string; text: string; link?: string};

/** Tells one person something in the app. It stays until they dismiss it. */
export async function notify(sql: Sql, {workspaceId, userId, text, link}: NewNotice): Promise<void> {
  await sql`
    insert into notices (id, workspace_id, user_id, text, link)
    values (${randomId()}, ${workspaceId}, ${userId}, ${text}, ${link ?? null})`;
}
