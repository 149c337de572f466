import type {Sql} from '../database/sql.ts';

/** Carries the id of a person whose logins have ended, to every server. */
export const SIGNED_OUT_CHANNEL = 'winnow_signed_out';

/** Ends a person's logins. Presence drops them at once, and zero-cache when it next checks their cookie. */
export async function signOutEverywhere(sql: Sql, userId: string): Promise<void> {
  await sql`delete from auth_sessions where "userId" = ${userId}`;
  await sql`select pg_notify(${SIGNED_OUT_CHANNEL}, ${userId})`;
}
