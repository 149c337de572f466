import * as v from 'valibot';
import {Text} from '../verbs/args.ts';
import {defineVerb, returns} from '../verbs/verb.ts';
import {type Delivery, Email, type MailSettings, MailSettingsSchema} from './mail.ts';

export const configureMail = defineVerb({
  name: 'mail.configure',
  description: 'Sets the SMTP server that sends mail. The password may be left out while the server and user stay.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({...MailSettingsSchema.entries, password: v.optional(Text)}),
});

export const removeMail = defineVerb({
  name: 'mail.remove',
  description: 'Forgets the mail server and its password.',
  role: 'owner',
  effect: 'change',
  destructive: true,
  args: v.object({}),
});

export const readMail = defineVerb({
  name: 'mail.get',
  description: 'Gives the mail settings, without the password, and what became of the latest messages.',
  role: 'owner',
  effect: 'read',
  args: v.object({}),
  returns: returns<{settings: MailSettings | null; deliveries: Delivery[]}>(),
});

export const testMail = defineVerb({
  name: 'mail.test',
  description: 'Sends a test message. What became of it is in mail.get.',
  role: 'owner',
  effect: 'outward',
  args: v.object({email: Email}),
  returns: returns<{deliveryId: string}>(),
});
