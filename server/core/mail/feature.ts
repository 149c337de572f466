import {configureMail, readMail, removeMail, testMail} from '../../../zero-schema/core/mail/verbs.ts';
import type {Feature} from '../feature.ts';
import {implement} from '../verbs/handler.ts';
import {listDeliveries} from './deliveries.ts';
import {mailTask, queueMail} from './queue-mail.ts';
import {getMailSettings, storeMailSettings} from './settings.ts';

export const mail: Feature = {
  tasks: [mailTask],
  handlers: [
    implement(configureMail, storeMailSettings),
    implement(removeMail, async ({sql, actor, journal}) => {
      await sql`delete from mail_settings where workspace_id = ${actor.workspaceId}`;
      journal.summary = 'removed the mail server';
    }),
    implement(readMail, async scope => ({
      settings: await getMailSettings(scope.sql, scope.actor.workspaceId),
      deliveries: await listDeliveries(scope),
    })),
    implement(testMail, async (scope, {email}) => {
      scope.journal.summary = 'sent a test mail';
      const text = `The Winnow at ${scope.services.settings.publicUrl} can send mail.\n`;
      return {deliveryId: await queueMail(scope, 'test', {to: {name: '', email}, subject: 'A test from Winnow', text})};
    }),
  ],
};
