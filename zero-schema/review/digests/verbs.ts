import * as v from 'valibot';
import {type Delivery, MailboxSchema} from '../../core/mail/mail.ts';
import {Id, Seen, Text} from '../../core/verbs/args.ts';
import {defineVerb, returns} from '../../core/verbs/verb.ts';
import {type Channels, type Digest, type DigestPreview, DraftSchema, MOST_RECIPIENTS} from './digest.ts';

export const previewDigest = defineVerb({
  name: 'digest.preview',
  description: 'Shows the digest that digest.create would make with the same arguments.',
  role: 'viewer',
  effect: 'read',
  args: DraftSchema,
  returns: returns<DigestPreview>(),
});

export const createDigest = defineVerb({
  name: 'digest.create',
  description:
    'Makes a digest of the stories and changes that people have kept for the organisations of a view or a filter, and ' +
    'keeps it as it is. Without `keptSince`, it holds what no earlier digest of that view has told. It sends nothing.',
  role: 'editor',
  effect: 'change',
  args: v.object({...DraftSchema.entries, seen: Seen}),
  returns: returns<{digestId: string}>(),
});

export const sendDigest = defineVerb({
  name: 'digest.send',
  description:
    'Sends a digest by mail, to the sheet’s webhook, or both. It refuses anybody who has it or may have it, unless a ' +
    'person in the app says `again`. What became of it is in digest.get.',
  role: 'editor',
  effect: 'outward',
  args: v.object({
    digestId: Id,
    recipients: v.optional(
      v.pipe(v.array(MailboxSchema), v.maxLength(MOST_RECIPIENTS, `names more than ${MOST_RECIPIENTS} people`)),
      [],
    ),
    webhook: v.optional(v.boolean(), false),
    again: v.optional(v.boolean(), false),
  }),
});

export const readDigest = defineVerb({
  name: 'digest.get',
  description: 'Gives a past digest as HTML and Markdown, with what became of each delivery, newest first.',
  role: 'viewer',
  effect: 'read',
  args: v.object({digestId: Id}),
  returns: returns<{digest: Digest; html: string; markdown: string; deliveries: Delivery[]}>(),
});

export const listDigests = defineVerb({
  name: 'digest.list',
  description: 'Lists a sheet’s past digests, newest first, and says whether mail and a webhook are set up.',
  role: 'viewer',
  effect: 'read',
  args: v.object({sheetId: Id}),
  returns: returns<{digests: Digest[]} & Channels>(),
});

export const deleteDigest = defineVerb({
  name: 'digest.delete',
  description: 'Deletes a digest that has gone to nobody, so that its findings come into the next one.',
  role: 'editor',
  effect: 'change',
  destructive: true,
  args: v.object({digestId: Id}),
});

export const setDigestWebhook = defineVerb({
  name: 'digest.set_webhook',
  description: 'Sets a sheet’s Slack-compatible webhook, which its workflow shares. Null removes it.',
  role: 'owner',
  effect: 'change',
  secret: true,
  args: v.object({
    sheetId: Id,
    url: v.nullable(v.pipe(Text, v.url('is not a web address'), v.regex(/^https?:/i, 'must begin with http or https'))),
  }),
});
