import {broadcast} from '../../sheets/team/presence-channel.ts';
import type {Sql} from '../database/sql.ts';

/** Ends a person's logins. Presence drops them at once, and zero-cache when it next checks their cookie. */
export async function signOutEverywhere(sql: Sql, userId: string): Promise<void> {
  await sql`delete from auth_sessions where "userId" = ${userId}`;
  await broadcast(sql, {kind: 'evict', userId});
}
