import {defineTask} from '../../core/jobs/task.ts';
import {type DeliveryJob, deliverOnce} from '../../core/mail/deliveries.ts';
import type {Document} from '../documents/document.ts';
import {blockText, type Dialect} from '../documents/write-text.ts';
import {asSlackText, postToWebhook} from './webhook.ts';

const SLACK: Dialect = {
  escape: asSlackText,
  lineBreak: '\n',
  link: (text, href) => `<${asSlackText(href).replaceAll('|', '%7C')}|${text}>`,
  around: {title: ['*', '*'], heading: ['*', '*'], removed: ['~', '~'], added: ['*', '*']},
};

/** Slack cuts a longer message wherever it happens to be. */
const MOST_CHARACTERS = 38_000;

export function slackText({parts}: Document): string {
  let text = '';
  for (const block of parts.flat()) {
    const next = `${blockText(block, SLACK)}\n\n`;
    if (text.length + next.length > MOST_CHARACTERS) return `${text}The rest is too long for one message.`;
    text += next;
  }
  return text.trimEnd();
}

export const postDigest = defineTask<DeliveryJob>({
  name: 'post_digest',
  insists: true,
  run: ({deliveryId}, attempt) =>
    deliverOnce<{sheetId: string; text: string}>(attempt.services, deliveryId, async ({sheetId, text}) => {
      const reply = await postToWebhook(attempt, sheetId, text);
      if (!reply) return {status: 'failed', problem: 'This sheet no longer has a webhook.'};
      if (!reply.ok) return {status: reply.unsent ? 'failed' : 'unsure', problem: reply.message};
      if (reply.status < 300) return {status: 'sent'};
      // A server that fails, or a gateway before it, may have passed the message on first.
      return {status: reply.status < 500 ? 'failed' : 'unsure', problem: `The webhook answered ${reply.status}.`};
    }),
});
