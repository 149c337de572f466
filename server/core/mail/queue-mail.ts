import type {Mailbox, MailPurpose} from '../../../zero-schema/core/mail/mail.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {defineTask} from '../jobs/task.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {type DeliveryJob, deliverOnce, queueDelivery} from './deliveries.ts';
import {getMailSettings, passwordFor} from './settings.ts';
import {type Message, sendMail} from './smtp.ts';

const NOT_SET_UP = 'Mail is not set up. An owner can do that under Mail, in the account menu.';

export const mailTask = defineTask<DeliveryJob>({
  name: 'send_mail',
  insists: true,
  run: ({deliveryId}, {services}) =>
    deliverOnce<Message>(services, deliveryId, async (message, workspaceId) => {
      const mail = await getMailSettings(services.sql, workspaceId);
      if (!mail) return {status: 'failed', problem: NOT_SET_UP};
      const password = mail.user ? await passwordFor(services, workspaceId, mail) : '';
      if (password === undefined)
        return {status: 'failed', problem: 'The stored password cannot be read. An owner must enter it again.'};
      return sendMail({...mail, password}, message, services.settings.WINNOW_ALLOW_HOSTS);
    }),
});

/** The person who is acting, so that a reply reaches them. */
export async function senderOf({sql, actor}: ServerScope): Promise<Mailbox | undefined> {
  const [sender] = await sql<Mailbox[]>`select name, email from members where id = ${actor.userId}`;
  return sender;
}

/** The message leaves after the verb has been committed, at most once. Gives its delivery's id. */
export async function queueMail(
  scope: ServerScope,
  purpose: MailPurpose,
  message: Omit<Message, 'replyTo'>,
  aboutId?: string,
): Promise<string> {
  if (!(await getMailSettings(scope.sql, scope.actor.workspaceId))) throw new Refusal('conflict', NOT_SET_UP);
  const content: Message = {...message, replyTo: await senderOf(scope)};
  return queueDelivery(scope, mailTask, {purpose, aboutId, to: message.to, content});
}
