import * as v from 'valibot';
import {Id} from '../verbs/args.ts';
import {getRow} from '../verbs/rows.ts';
import {absent} from '../verbs/scope.ts';
import {defineVerb, returns} from '../verbs/verb.ts';
import {ROLES} from './roles.ts';

export const invite = defineVerb({
  name: 'member.invite',
  description: 'Makes a link with which one person can join the workspace in the given role.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({role: v.picklist(ROLES)}),
  returns: returns<{link: string; expiresAt: number}>(),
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
