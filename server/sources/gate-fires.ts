import type {ConversationResult} from '../../connectors/http/converse.ts';
import type {ConnectorId} from '../../zero-schema/catalogue.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {getRow} from '../../zero-schema/core/verbs/rows.ts';
import {priceOf} from '../../zero-schema/enrich/fires/price.ts';
import type {FireInput} from '../../zero-schema/enrich/fires/tables.ts';
import type {Fire, Sheet} from '../../zero-schema/schema.ts';
import {GATE_PACK_KEY} from '../../zero-schema/sources/model.ts';
import {jsonb, type Sql} from '../core/database/sql.ts';
import {inTransaction} from '../core/database/transaction.ts';
import type {Attempt} from '../core/jobs/task.ts';
import {getAccess} from '../enrich/connectors/accounts.ts';
import {storeReceipt} from '../enrich/fires/receipts.ts';
import {chargedTo, reserve} from '../enrich/requests/ledger.ts';
import {askConnector} from '../enrich/requests/send.ts';
import type {PoolWork} from './reflect.ts';

export type GateFire = {
  recordId: string | null;
  stepId: 'check' | 'preview' | 'fetch' | 'search' | 'draft';
  connector: ConnectorId;
  params: Record<string, string>;
  requestedBy?: string | null;
};

const inputOf = (params: Record<string, string>): FireInput => ({name: '', website: null, want: 'links', params});

/** A pool's own jobs carry out its fires, so that receipts and spending are kept where all others are. */
export async function openFire(sql: Sql, sheet: Sheet, fire: GateFire): Promise<string> {
  const id = randomId();
  const {connector, requestedBy: userId} = fire;
  const errand = {purpose: 'fire', workspaceId: sheet.workspaceId, sheetId: sheet.id, userId} as const;
  await reserve(sql, {...errand, id, connector, credits: priceOf(connector, inputOf(fire.params))});
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, step_id, connector, input, status, requested_by)
    values (${id}, ${sheet.workspaceId}, ${sheet.id}, ${fire.recordId}, ${GATE_PACK_KEY}, ${fire.stepId},
      ${fire.connector}, ${jsonb(sql, inputOf(fire.params))}, 'queued', ${fire.requestedBy ?? null})`;
  return id;
}

/** Marks a fire as sent. False when a paid one had been sent before a crash, and so must not be sent again. */
export async function markSent(sql: Sql, fire: Fire): Promise<boolean> {
  if ((await chargedTo(sql, fire.id)) !== undefined) return false;
  await sql`update fires set status = 'firing', started_at = now(), attempts = attempts + 1 where id = ${fire.id}`;
  return true;
}

export async function closeFire(work: PoolWork, fireId: string, result: ConversationResult): Promise<void> {
  const fire = await getRow(work, 'fires', fireId, 'fire');
  const {outcome, reason, cause, advice, items} = result.interpretation;
  const now = Date.now();
  await work.tx.mutate.fires.update({
    id: fireId,
    status: outcome,
    reason,
    cause: cause ?? null,
    advice: advice ?? null,
    httpStatus: result.exchanges[0]?.status ?? null,
    itemCount: items.length,
    credits: (await chargedTo(work.sql, fireId)) ?? 0,
    startedAt: now - result.ms,
    finishedAt: now,
  });
  await storeReceipt(work.sql, fire, result, []);
}

/** Never call it inside a transaction. */
export async function askService(
  attempt: Attempt,
  sheet: Sheet,
  connector: ConnectorId,
  params: Record<string, string>,
  fireId?: string,
): Promise<ConversationResult> {
  const access = await inTransaction(attempt.services, work => getAccess(work, sheet, connector));
  const errand = {
    purpose: fireId ? 'fire' : 'page',
    workspaceId: sheet.workspaceId,
    sheetId: sheet.id,
    fireId,
  } as const;
  return askConnector(attempt, errand, {connector, access, input: inputOf(params)});
}
