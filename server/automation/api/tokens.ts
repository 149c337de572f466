import {createToken, listTokens, revokeToken, type TokenInfo} from '../../../zero-schema/automation/api/token-verbs.ts';
import {hasRole, type Identity, type Role} from '../../../zero-schema/core/accounts/roles.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import {findIdentity} from '../../core/accounts/identify.ts';
import {hashToken, newToken} from '../../core/accounts/tokens.ts';
import type {Sql} from '../../core/database/sql.ts';
import {type Handler, implement, type ServerScope} from '../../core/verbs/handler.ts';

/** A token never has more than its maker's role as it stands now, and ends with their membership. */
export async function identifyToken(sql: Sql, token: string): Promise<Identity | undefined> {
  const [found] = await sql<{userId: string; role: Role}[]>`
    update api_tokens set used_at = now() where token_hash = ${hashToken(token)} and revoked_at is null
    returning user_id as "userId", role`;
  const maker = found && (await findIdentity(sql, found.userId));
  return maker && {...maker, role: hasRole(maker.role, found.role) ? found.role : maker.role};
}

const inReach = ({sql, actor}: ServerScope) =>
  sql`workspace_id = ${actor.workspaceId} and revoked_at is null and (user_id = ${actor.userId} or ${actor.role === 'owner'})`;

export const tokenHandlers: Handler[] = [
  implement(createToken, async ({sql, actor, journal, newId}, {name, role}) => {
    // Otherwise revoking a leaked token would leave alive the ones that it had made.
    if (actor.via !== 'app')
      throw new Refusal('forbidden', 'Tokens are made only in the app, by a person who is signed in.');
    if (!hasRole(actor.role, role))
      throw new Refusal('forbidden', `A token cannot have more than your role, ${actor.role}.`);
    const made = {tokenId: newId(), token: `wn_${newToken()}`};
    await sql`
      insert into api_tokens (id, workspace_id, user_id, name, role, token_hash)
      values (${made.tokenId}, ${actor.workspaceId}, ${actor.userId}, ${name}, ${role}, ${hashToken(made.token)})`;
    journal.summary = `made the API token ${name}`;
    return made;
  }),
  implement(listTokens, async scope => [
    ...(await scope.sql<TokenInfo[]>`
      select id, user_id as "userId", name, role, (extract(epoch from created_at) * 1000)::float8 as "createdAt",
        (extract(epoch from used_at) * 1000)::float8 as "usedAt"
      from api_tokens where ${inReach(scope)} order by created_at desc`),
  ]),
  implement(revokeToken, async (scope, {tokenId}) => {
    if (scope.actor.via !== 'app' && scope.actor.role === 'viewer')
      throw new Refusal('forbidden', 'A viewer token cannot revoke tokens.');
    const [token] = await scope.sql<{name: string}[]>`
      update api_tokens set revoked_at = now() where id = ${tokenId} and ${inReach(scope)} returning name`;
    scope.journal.summary = `revoked the API token ${token?.name ?? absent(scope, 'token')}`;
  }),
];
