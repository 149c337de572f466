import type * as v from 'valibot';
import {type Delivery, isUnderWay} from '../../../zero-schema/core/mail/mail.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import type {sendDigest} from '../../../zero-schema/review/digests/verbs.ts';
import {openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import {listDeliveries, queueDelivery} from '../../core/mail/deliveries.ts';
import {queueMail} from '../../core/mail/queue-mail.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {writeHtml} from '../documents/write-html.ts';
import {PLAIN_TEXT, writeText} from '../documents/write-text.ts';
import {documentOf, lockDigest} from './past-digests.ts';
import {postDigest, slackText} from './post-digest.ts';
import {hasWebhook} from './webhook.ts';

/** `addresses` are in lower case, with null for the webhook. */
function refuseRepeats(earlier: readonly Delivery[], addresses: readonly (string | null)[], again: boolean): void {
  for (const delivery of earlier) {
    const {email, status} = delivery;
    if (status === 'failed' || !addresses.includes(email?.toLowerCase() ?? null)) continue;
    const who = email ?? 'the webhook';
    if (isUnderWay(delivery)) throw new Refusal('conflict', `This digest is on its way to ${who}.`);
    if (again) continue;
    const fate = status === 'sent' ? 'has already gone' : 'may already have gone';
    throw new Refusal(
      'conflict',
      `This digest ${fate} to ${who}. To repeat it, press Send again beside that delivery.`,
    );
  }
}

async function refuseWithdrawn(sql: Sql, digestId: string): Promise<void> {
  const [withdrawn] = await sql<{title: string}[]>`
    select entry->>'title' as title from digest_entries e left join findings f on f.id = e.finding_id
    where digest_id = ${digestId} and (f.state in ('canonical', 'context') and f.rule is null) is not true
    order by position limit 1`;
  if (withdrawn)
    throw new Refusal(
      'conflict',
      `“${withdrawn.title}” is no longer kept, so this digest cannot go out. Make a new one.`,
    );
}

export async function deliverDigest(
  scope: ServerScope,
  {digestId, recipients, webhook, again}: v.InferOutput<typeof sendDigest.args>,
): Promise<void> {
  const {sql, actor, journal} = scope;
  const digest = await lockDigest(scope, digestId);
  const {sheetId, title} = digest;
  await openSheet(scope, sheetId);
  if (actor.via === 'workflow') throw new Refusal('forbidden', 'A workflow cannot send a digest. A person does that.');
  if (again && actor.via !== 'app')
    throw new Refusal('forbidden', 'Only a person, in the app, can send a digest again.');
  const people = new Map(recipients.map(person => [person.email.toLowerCase(), person]));
  if (people.size === 0 && !webhook) throw new Refusal('invalid', 'Name a recipient, or choose the webhook.');
  if (webhook && !(await hasWebhook(sql, sheetId))) throw new Refusal('conflict', 'This sheet has no webhook.');
  refuseRepeats(await listDeliveries(scope, digestId), [...people.keys(), ...(webhook ? [null] : [])], again);
  await refuseWithdrawn(sql, digestId);

  const document = await documentOf(sql, digest);
  const message = {subject: title, text: writeText(document, PLAIN_TEXT), html: writeHtml(document)};
  for (const to of people.values()) await queueMail(scope, 'digest', {...message, to}, digestId);
  if (webhook) {
    const content = {sheetId, text: slackText(document)};
    await queueDelivery(scope, postDigest, {purpose: 'digest', aboutId: digestId, to: null, content});
  }
  const whom = [people.size > 0 && counted(people.size, 'person', 'people'), webhook && 'the webhook'];
  journal.summary = `sent the digest “${title}” to ${whom.filter(Boolean).join(' and ')}`;
}
