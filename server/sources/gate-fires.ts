import {withContact} from '../../connectors/http/client.ts';
import {type ConversationResult, runConversation} from '../../connectors/http/converse.ts';
import {CONNECTORS} from '../../connectors/registry.ts';
import {CATALOGUE, type ConnectorId} from '../../zero-schema/catalogue.ts';
import {randomId} from '../../zero-schema/core/ids.ts';
import {getRow} from '../../zero-schema/core/verbs/rows.ts';
import type {FireInput} from '../../zero-schema/enrich/fires/tables.ts';
import type {Fire, Sheet} from '../../zero-schema/schema.ts';
import {GATE_PACK_KEY} from '../../zero-schema/sources/model.ts';
import {jsonb, type Sql} from '../core/database/sql.ts';
import {inTransaction} from '../core/database/transaction.ts';
import type {Attempt} from '../core/jobs/task.ts';
import {getAccess, getCredentials} from '../enrich/connectors/accounts.ts';
import {awaitTurn} from '../enrich/connectors/fire-hooks.ts';
import {laneOf} from '../enrich/connectors/turns.ts';
import {connectorInput} from '../enrich/fires/plan-fire.ts';
import {storeReceipt} from '../enrich/fires/receipts.ts';
import {requireCredits} from '../enrich/fires/spend.ts';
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
  const {credits} = CATALOGUE[fire.connector];
  await requireCredits(sql, sheet.workspaceId, credits);
  await sql`
    insert into fires (id, workspace_id, sheet_id, record_id, pack_key, step_id, connector, input, status, held,
      requested_by)
    values (${id}, ${sheet.workspaceId}, ${sheet.id}, ${fire.recordId}, ${GATE_PACK_KEY}, ${fire.stepId},
      ${fire.connector}, ${jsonb(sql, inputOf(fire.params))}, 'queued', ${credits}, ${fire.requestedBy ?? null})`;
  return id;
}

/** Marks a fire as sent. False when a paid one had been sent before a crash, and so must not be sent again. */
export async function markSent(sql: Sql, fire: Fire): Promise<boolean> {
  if (fire.status === 'firing' && CATALOGUE[fire.connector].credits > 0) return false;
  await sql`update fires set status = 'firing', started_at = now(), attempts = attempts + 1 where id = ${fire.id}`;
  return true;
}

export async function closeFire(work: PoolWork, fireId: string, result: ConversationResult): Promise<void> {
  const fire = await getRow(work, 'fires', fireId, 'fire');
  const {outcome, reason, cause, advice, items, credits} = result.interpretation;
  const mayBeCharged = !cause || cause === 'unknown-fate' || cause === 'timeout';
  const now = Date.now();
  await work.tx.mutate.fires.update({
    id: fireId,
    status: outcome,
    reason,
    cause: cause ?? null,
    advice: advice ?? null,
    httpStatus: result.exchanges[0]?.status ?? null,
    itemCount: items.length,
    credits: credits ?? (mayBeCharged ? CATALOGUE[fire.connector].credits : 0),
    startedAt: now - result.ms,
    finishedAt: now,
  });
  await storeReceipt(work.sql, fire, result, []);
}

/** Waits for a service's turn and asks it. Never call it inside a transaction. */
export async function askService(
  attempt: Attempt,
  sheet: Sheet,
  id: ConnectorId,
  params: Record<string, string>,
): Promise<ConversationResult> {
  const {services, signal} = attempt;
  const connector = CONNECTORS[id];
  if (!connector) throw new Error(`There is no connector called ${id}.`);
  const input = inputOf(params);
  const {access, lane} = await inTransaction(services, async work => ({
    access: await getAccess(work, sheet, id),
    lane: laneOf(id, await getCredentials(work, sheet, id), input),
  }));
  return runConversation(connector.converse(connectorInput(input, access)), {
    client: withContact(services.http, access.contact),
    key: access.key,
    signal,
    beforeSend: () => awaitTurn(lane, attempt),
  });
}
