import * as v from 'valibot';
import {Line, type Mailbox} from '../../core/mail/mail.ts';
import {TimeZone} from '../../core/schedule.ts';
import {Id, Text} from '../../core/verbs/args.ts';
import {FilterSchema} from '../../sheets/filters/filter.ts';
import {Moment} from '../updates/args.ts';

export const MOST_ENTRIES = 500;
export const MOST_RECIPIENTS = 50;

export const DraftSchema = v.object({
  sheetId: Id,
  /** A saved view, whose filter and sort choose the organisations. */
  viewId: v.optional(Id),
  filter: v.optional(FilterSchema, []),
  /** What was kept since then. Without it, whatever no earlier digest of this view or filter has told. */
  keptSince: v.optional(Moment),
  title: v.optional(Line, ''),
  introduction: v.optional(v.pipe(Text, v.maxLength(10_000, 'is longer than 10,000 characters')), ''),
  /** Whether the notes on findings go out too. */
  notes: v.optional(v.boolean(), false),
  timeZone: v.optional(TimeZone, 'UTC'),
});
export type Draft = v.InferOutput<typeof DraftSchema>;

export type DigestPreview = {
  title: string;
  html: string;
  entries: number;
  organisations: number;
  /** Kept by a rule alone, and so left out. */
  unchecked: number;
  /** Beyond what one digest holds. */
  waiting: number;
  /** Who was last mailed a digest of the same view or filter. */
  lastRecipients: Mailbox[];
  seen: string;
};

export type Digest = {
  id: string;
  sheetId: string;
  viewName: string | null;
  title: string;
  introduction: string;
  timeZone: string;
  entries: number;
  /** How many of its deliveries arrived, and how many have failed or are in doubt. */
  sent: number;
  troubled: number;
  createdBy: string | null;
  createdAt: number;
};

export type Channels = {hasMail: boolean; hasWebhook: boolean};
