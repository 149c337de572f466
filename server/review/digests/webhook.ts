import type {Reply} from '../../../connectors/connector.ts';
import type {Sql} from '../../core/database/sql.ts';
import {seal, unseal} from '../../core/secrets.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {type Caller, sendRequest} from '../../enrich/requests/send.ts';

declare module '../../core/feature.ts' {
  interface Feature {
    webhookChanged?(scope: ServerScope, sheetId: string, isSet: boolean): Promise<void>;
  }
}

export const webhookPurpose = (sheetId: string): string => `workflow webhook ${sheetId}`;

/** Slack reads these three as markup, which could mention a whole channel. */
export const asSlackText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export const hasWebhook = async (sql: Sql, sheetId: string): Promise<boolean> =>
  (await sql`select from workflow_webhooks where sheet_id = ${sheetId}`).length > 0;

/** A sheet has one webhook, for its digests and its workflow's messages. */
export async function storeWebhook(scope: ServerScope, sheetId: string, url: string | null): Promise<void> {
  const {sql, services, journal} = scope;
  await scope.lock('sheets', [sheetId]);
  await sql`delete from workflow_webhooks where sheet_id = ${sheetId}`;
  if (url)
    await sql`insert into workflow_webhooks values (${sheetId}, ${seal(services.settings, url, webhookPurpose(sheetId))})`;
  for (const feature of services.features) await feature.webhookChanged?.(scope, sheetId, url !== null);
  journal.summary = `${url ? 'set' : 'removed'} the sheet’s webhook`;
}

/** Posts Slack's markup, once. Undefined when the sheet has no webhook. */
export async function postToWebhook(caller: Caller, sheetId: string, text: string): Promise<Reply | undefined> {
  const {sql, settings} = caller.services;
  const [stored] = await sql<{sealed: string; workspaceId: string}[]>`
    select sealed, s.workspace_id as "workspaceId" from workflow_webhooks join sheets s on s.id = sheet_id
    where sheet_id = ${sheetId}`;
  const url = stored && unseal(settings, stored.sealed, webhookPurpose(sheetId));
  if (!url) return undefined;
  const {reply} = await sendRequest(
    caller,
    {purpose: 'webhook', workspaceId: stored.workspaceId, sheetId},
    {
      method: 'POST',
      url,
      body: JSON.stringify({text}),
      headers: {'content-type': 'application/json'},
      purpose: 'digest',
    },
  );
  return reply;
}
