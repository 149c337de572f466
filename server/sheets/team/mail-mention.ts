import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {queueMail} from '../../core/mail/queue-mail.ts';
import {getMailSettings} from '../../core/mail/settings.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {actorName, type ColleagueNotice} from './tell-colleague.ts';

export async function mailMention(scope: ServerScope, {kind, userId, text, link}: ColleagueNotice): Promise<void> {
  if (kind !== 'mention' || !(await getMailSettings(scope.sql, scope.actor.workspaceId))?.mentions) return;
  const member = await findRow(scope, 'members', userId);
  if (!member) return;
  await queueMail(scope, 'mention', {
    to: {name: member.name, email: member.email},
    subject: `${await actorName(scope)} mentioned you in Winnow`,
    text: `${text}\n\n${scope.services.settings.publicUrl}${link}\n`,
  });
}
