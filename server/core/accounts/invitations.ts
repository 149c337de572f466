import {invite, listInvitations, revokeInvitation} from '../../../zero-schema/core/accounts/verbs.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import type {ResultOf} from '../../../zero-schema/core/verbs/verb.ts';
import {queueMail, senderOf} from '../mail/queue-mail.ts';
import {implement} from '../verbs/handler.ts';
import {createInvitation} from './workspaces.ts';

export const invitationHandlers = [
  implement(invite, async (scope, {role, email}) => {
    const {sql, services, actor, journal} = scope;
    journal.summary = `made an invitation for a new ${role}`;
    const made = await createInvitation(sql, services.settings, {
      workspaceId: actor.workspaceId,
      role,
      createdBy: actor.userId,
    });
    if (!email) return made;
    const subject = `${(await senderOf(scope))?.name ?? 'An owner'} invites you to Winnow`;
    const text = `${subject}, as ${role}.\n\n${made.link}\n\nThe link works once, within seven days.\n`;
    return {...made, deliveryId: await queueMail(scope, 'invitation', {to: {name: '', email}, subject, text})};
  }),
  implement(listInvitations, async ({sql, actor}) => {
    const open = await sql<ResultOf<typeof listInvitations>['invitations']>`
      select id, role, created_by as "createdBy", (extract(epoch from expires_at) * 1000)::float8 as "expiresAt"
      from invitations where workspace_id = ${actor.workspaceId} and used_at is null and expires_at > now()
      order by created_at`;
    return {invitations: [...open]};
  }),
  implement(revokeInvitation, async (scope, {invitationId}) => {
    const revoked = await scope.sql`
      delete from invitations
      where id = ${invitationId} and workspace_id = ${scope.actor.workspaceId} and used_at is null returning id`;
    if (revoked.length === 0) absent(scope, 'invitation');
    scope.journal.summary = 'revoked an invitation';
  }),
];
