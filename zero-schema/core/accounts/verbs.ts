import * as v from 'valibot';
import {Email} from '../mail/mail.ts';
import {Id} from '../verbs/args.ts';
import {getRow} from '../verbs/rows.ts';
import {absent} from '../verbs/scope.ts';
import {defineVerb, returns} from '../verbs/verb.ts';
import {ROLES, type Role} from './roles.ts';

export const invite = defineVerb({
  name: 'member.invite',
  description: 'Makes a link with which one person can join the workspace in the given role, and can mail it.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({role: v.picklist(ROLES), email: v.optional(Email)}),
  returns: returns<{link: string; expiresAt: number; deliveryId?: string}>(),
});

export const listInvitations = defineVerb({
  name: 'invitation.list',
  description: 'Lists the invitations that can still be used, without their links.',
  role: 'owner',
  effect: 'read',
  args: v.object({}),
  returns: returns<{invitations: {id: string; role: Role; createdBy: string | null; expiresAt: number}[]}>(),
});

export const revokeInvitation = defineVerb({
  name: 'invitation.revoke',
  description: 'Ends an invitation that has not been used.',
  role: 'owner',
  effect: 'change',
  args: v.object({invitationId: Id}),
});

export const setRole = defineVerb({
  name: 'member.set_role',
  description: "Changes a member's role. The last owner stays an owner.",
  role: 'owner',
  effect: 'change',
  args: v.object({userId: Id, role: v.picklist(ROLES)}),
});

export const removeMember = defineVerb({
  name: 'member.remove',
  description: 'Removes a member and signs them out everywhere. Their work stays. The last owner cannot be removed.',
  role: 'owner',
  effect: 'change',
  destructive: true,
  args: v.object({userId: Id}),
});

export const resetPassword = defineVerb({
  name: 'member.reset_password',
  description: 'Makes a link with which a member can choose a new password, once, and can mail it to them.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({userId: Id, byMail: v.optional(v.boolean())}),
  returns: returns<{link: string; expiresAt: number; deliveryId?: string}>(),
});

export const dismissNotice = defineVerb({
  name: 'notice.dismiss',
  description: "Dismisses one of the caller's own notices.",
  role: 'viewer',
  effect: 'edit',
  args: v.object({noticeId: Id}),
  async run(scope, {noticeId}) {
    const notice = await getRow(scope, 'notices', noticeId, 'notice');
    if (notice.userId !== scope.actor.userId) absent(scope, 'notice');
    await scope.tx.mutate.notices.update({id: noticeId, dismissedAt: scope.now});
    scope.journal.summary = 'dismissed a notice';
  },
});

export const resumeSchedules = defineVerb({
  name: 'workspace.resume_schedules',
  description: 'Lets scheduled workflows and checks start again, after a restore has held them.',
  role: 'editor',
  effect: 'change',
  args: v.object({}),
  async run({tx, actor, journal}) {
    await tx.mutate.workspaces.update({id: actor.workspaceId, schedulesHeldAt: null});
    journal.summary = 'resumed the schedules after a restore';
  },
});
