import {counted, figure} from '../../../zero-schema/core/words.ts';
import type {Check} from '../../../zero-schema/review/updates/update.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {notify} from '../../core/accounts/notices.ts';
import type {Work} from '../../core/database/transaction.ts';
import {queueMail} from '../../core/mail/queue-mail.ts';
import {getMailSettings} from '../../core/mail/settings.ts';
import {scopeFor} from '../../core/verbs/dispatch.ts';

/** Tells the members how much a scheduled check has left waiting. Those who can decide are mailed too, if mail is set up. */
export async function announce(work: Work, check: Check): Promise<void> {
  const {sql, services} = work;
  const {workspaceId, sheetId, unchecked} = check;
  const found = check.stories + check.pageChanges + check.factChanges;
  if (found + unchecked === 0) return;
  const scope = scopeFor(work, {userId: null, workspaceId, role: 'editor', via: 'workflow'});
  const {name: sheetName} = await getSheet(scope, sheetId);
  const subject = `${sheetName} was checked: ${found > 0 ? `${counted(found, 'update')} to review` : 'nothing new'}`;
  const text = `${subject}.${unchecked > 0 ? ` ${figure(unchecked)} could not be checked.` : ''}`;
  const link = `/sheets/${sheetId}/new`;
  const isMailed = found > 0 && (await getMailSettings(sql, workspaceId));
  const members = await sql<{id: string; name: string; email: string; role: string}[]>`
    select id, name, email, role from members where workspace_id = ${workspaceId} and removed_at is null`;
  for (const {id: userId, name, email, role} of members) {
    await notify(sql, {workspaceId, userId, text, link});
    if (!isMailed || role === 'viewer') continue;
    await queueMail(scope, 'check', {
      to: {name, email},
      subject,
      text: `${text}\n\n${services.settings.publicUrl}${link}\n`,
    });
  }
}
