import {hashPassword} from 'better-auth/crypto';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {timestamp} from '../database/sql.ts';
import type {Services} from '../services.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {endAccess} from './sign-out.ts';
import {hashToken, newToken} from './tokens.ts';

const RESET_MS = 86_400_000;

export async function createReset(
  {sql, services, actor, now}: ServerScope,
  userId: string,
): Promise<{link: string; expiresAt: number}> {
  const token = newToken();
  const expiresAt = now + RESET_MS;
  await sql`
    insert into password_resets (user_id, token_hash, created_by, expires_at)
    values (${userId}, ${hashToken(token)}, ${actor.userId}, ${timestamp(sql, expiresAt)})
    on conflict (user_id) do update
      set token_hash = excluded.token_hash, created_by = excluded.created_by, expires_at = excluded.expires_at`;
  return {link: `${services.settings.publicUrl}/reset#${token}`, expiresAt};
}

/** Uses up a link, sets the password and ends the old logins. Returns the account's e-mail address. */
export function redeemReset(services: Services, token: string, password: string): Promise<string> {
  return services.sql.begin(async sql => {
    const [member] = await sql<{id: string; email: string}[]>`
      delete from password_resets r using members m
      where r.token_hash = ${hashToken(token)} and r.expires_at > now() and m.id = r.user_id and m.removed_at is null
      returning m.id, m.email`;
    if (!member) throw new Refusal('not-found', 'This link has expired or has been used. Ask an owner for a new one.');
    await sql`
      update auth_accounts set password = ${await hashPassword(password)}, "updatedAt" = now()
      where "userId" = ${member.id} and "providerId" = 'credential'`;
    await endAccess(sql, services.features, member.id);
    return member.email;
  });
}
