import * as v from 'valibot';
import {Text} from '../verbs/args.ts';

/** For a header: a line break there would start another. */
export const Line = v.pipe(
  Text,
  v.trim(),
  v.maxLength(200, 'is longer than 200 characters'),
  v.regex(/^\P{Cc}*$/u, 'must be one line'),
);

export const Email = v.pipe(
  v.string(),
  v.trim(),
  v.maxLength(254, 'is longer than an e-mail address can be'),
  v.rfcEmail(({input}) => `“${input}” is not an e-mail address`),
);

export const MailboxSchema = v.object({name: v.optional(Line, ''), email: Email});
export type Mailbox = v.InferOutput<typeof MailboxSchema>;

export const MailSettingsSchema = v.object({
  host: v.pipe(
    v.string(),
    v.trim(),
    v.toLowerCase(),
    v.regex(/^(?:[\w.-]{1,253}|[\da-f]*:[\da-f]*:[\da-f:.]+)$/, 'must be a name alone, such as smtp.example.org'),
  ),
  port: v.pipe(v.number(), v.integer(), v.minValue(1, 'is not a port'), v.maxValue(65_535, 'is not a port')),
  security: v.optional(v.picklist(['starttls', 'tls', 'none']), 'starttls'),
  user: v.optional(Line, ''),
  from: MailboxSchema,
  /** Whether a member who is mentioned in a comment also gets a mail. */
  mentions: v.optional(v.boolean(), true),
});
export type MailSettings = v.InferOutput<typeof MailSettingsSchema>;

export type MailPurpose = 'test' | 'invitation' | 'reset' | 'mention' | 'digest' | 'check';

/** "unsure" was interrupted, and may have gone. */
export type DeliveryStatus = 'queued' | 'sending' | 'sent' | 'failed' | 'unsure';

export type Delivery = {
  id: string;
  purpose: MailPurpose;
  /** Null for a sheet's webhook. */
  email: string | null;
  name: string;
  status: DeliveryStatus;
  problem: string | null;
  createdBy: string | null;
  createdAt: number;
};

export const isUnderWay = ({status}: Delivery): boolean => status === 'queued' || status === 'sending';
