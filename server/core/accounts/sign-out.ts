import type {Sql} from '../database/sql.ts';
import type {Feature} from '../feature.ts';

/** Carries the id of a person whose logins have ended, to every server. */
export const SIGNED_OUT_CHANNEL = 'winnow_signed_out';

declare module '../feature.ts' {
  interface Feature {
    /** Ends any other way in that the person has. It runs in the transaction that ends their logins. */
    accessEnded?(sql: Sql, userId: string): Promise<unknown>;
  }
}

/** Ends a person's logins, their tokens and their open sockets. */
export async function endAccess(sql: Sql, features: readonly Feature[], userId: string): Promise<void> {
  await sql`delete from auth_sessions where "userId" = ${userId}`;
  for (const feature of features) await feature.accessEnded?.(sql, userId);
  await sql`select pg_notify(${SIGNED_OUT_CHANNEL}, ${userId})`;
}
