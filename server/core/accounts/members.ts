import {removeMember, resetPassword, setRole} from '../../../zero-schema/core/accounts/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Member} from '../../../zero-schema/schema.ts';
import {queueMail} from '../mail/queue-mail.ts';
import {implement, type ServerScope} from '../verbs/handler.ts';
import {createReset} from './password-reset.ts';
import {endAccess} from './sign-out.ts';

/** Takes the workspace's lock, so that two owners cannot each remove the other. */
async function openMember(scope: ServerScope, userId: string): Promise<Member> {
  await scope.sql`select from workspaces where id = ${scope.actor.workspaceId} for no key update`;
  const member = await getRow(scope, 'members', userId, 'member');
  if (member.removedAt !== null) throw new Refusal('conflict', `${member.name} has been removed from the workspace.`);
  return member;
}

/** The links that an owner made end with their ownership, or they could let themselves back in. */
async function endOwnership({sql}: ServerScope, member: Member): Promise<void> {
  if (member.role !== 'owner') return;
  const others = await sql`
    select from members
    where workspace_id = ${member.workspaceId} and role = 'owner' and removed_at is null and id <> ${member.id}`;
  if (others.length === 0) {
    throw new Refusal('conflict', `${member.name} is the last owner. Make somebody else an owner first.`);
  }
  await sql`delete from invitations where created_by = ${member.id} and used_at is null`;
  await sql`delete from password_resets where created_by = ${member.id}`;
}

export const memberHandlers = [
  implement(setRole, async (scope, {userId, role}) => {
    const member = await openMember(scope, userId);
    if (role !== 'owner') await endOwnership(scope, member);
    await scope.tx.mutate.members.update({id: userId, role});
    scope.journal.summary = `changed the role of ${member.name} to ${role}`;
  }),
  implement(removeMember, async (scope, {userId}) => {
    const member = await openMember(scope, userId);
    await endOwnership(scope, member);
    await scope.tx.mutate.members.update({id: userId, removedAt: scope.now});
    await scope.sql`delete from password_resets where user_id = ${userId}`;
    await endAccess(scope.sql, scope.services.features, userId);
    scope.journal.summary = `removed ${member.name} from the workspace`;
  }),
  implement(resetPassword, async (scope, {userId, byMail}) => {
    const {name, email} = await openMember(scope, userId);
    scope.journal.summary = `made a password link for ${name}`;
    const made = await createReset(scope, userId);
    if (!byMail) return made;
    const subject = 'Choose a new password for Winnow';
    const text = `${subject}:\n\n${made.link}\n\nThe link works once, within a day. Your old password works until you use it.\n`;
    return {...made, deliveryId: await queueMail(scope, 'reset', {to: {name, email}, subject, text})};
  }),
];
