import type {ConnectorId} from '../../../zero-schema/catalogue.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {MonthlySpend} from '../../../zero-schema/enrich/batches/verbs.ts';
import type {BriefReceipt, Purpose} from '../../../zero-schema/enrich/connectors/spending.ts';
import type {Fire} from '../../../zero-schema/schema.ts';
import {jsonb, type Sql} from '../../core/database/sql.ts';
import {defineTask} from '../../core/jobs/task.ts';

/** Why a request is sent, and for whom. */
export type Errand = {
  purpose: Purpose;
  workspaceId: string;
  sheetId?: string | null;
  userId?: string | null;
  /** It counts against this batch's cap too. */
  batchId?: string | null;
  /** The fire that keeps its receipt, and has set its cost aside. */
  fireId?: string;
};

/** Whom a fire's requests are for, as are those that it leads to. */
export const errandOf = ({workspaceId, sheetId, requestedBy: userId, batchId}: Fire): Omit<Errand, 'purpose'> => ({
  workspaceId,
  sheetId,
  userId,
  batchId,
});

export type Charge = Errand & {id: string; connector: ConnectorId | null; credits: number};
export type Settlement = {credits: number; dollars: number; receipt: BriefReceipt};

/** Rows of this calendar month (UTC). What is set aside will be spent in it, whenever it was queued. */
export const thisMonth = (sql: Sql) => sql`(state = 'reserved' or at >= date_trunc('month', now(), 'UTC'))`;

export async function monthlySpend(sql: Sql, workspaceId: string, {sentOnly = false} = {}): Promise<MonthlySpend> {
  const [month] = await sql<{cap: number | null; spent: number}[]>`
    select monthly_cap as cap, (
      select coalesce(sum(credits), 0) from ledger
      where workspace_id = w.id and ${thisMonth(sql)} and not (${sentOnly} and state = 'reserved')
    ) as spent
    from workspaces w where id = ${workspaceId}`;
  const {cap = null, spent = 0} = month ?? {};
  return {cap, spent, left: cap === null ? null : Math.max(0, cap - spent)};
}

/** Paid requests take turns here until their transactions end, so two cannot both take the last credit. */
const lockLedger = (sql: Sql, workspaceId: string) =>
  sql`select pg_advisory_xact_lock(hashtextextended(${`spend ${workspaceId}`}, 0))`;

export function requireRoom({cap, spent}: MonthlySpend, credits: number): void {
  if (cap === null || credits === 0 || spent + credits <= cap) return;
  const used = `${figure(spent)} of ${figure(cap)} credits are used`;
  throw new Refusal('limit', `This would pass the monthly cap: ${used}. An owner can raise it under Connectors.`);
}

const rowOf = ({id, workspaceId, sheetId, userId, batchId, purpose, connector, credits}: Charge) => ({
  id,
  workspace_id: workspaceId,
  sheet_id: sheetId ?? null,
  user_id: userId ?? null,
  batch_id: batchId ?? null,
  purpose,
  connector,
  credits,
});

/** Sets a cost aside, or refuses with the code "limit". Call it in a transaction, after locking any records. */
export async function reserve(sql: Sql, charge: Charge): Promise<void> {
  const {workspaceId, batchId, credits} = charge;
  if (credits === 0) return;
  await lockLedger(sql, workspaceId);
  requireRoom(await monthlySpend(sql, workspaceId), credits);
  if (batchId) {
    const full = await sql`
      select from batches where id = ${batchId}
        and cap < ${credits} + (select coalesce(sum(credits), 0) from ledger where batch_id = ${batchId})`;
    if (full.length > 0) throw new Refusal('limit', 'This would pass the batch’s cap.');
  }
  await sql`insert into ledger ${sql({...rowOf(charge), state: 'reserved'})}`;
}

/** Counts a request as spent just before it goes, or refuses: the cap may have been lowered since it was reserved. */
export async function commit(sql: Sql, charge: Charge): Promise<void> {
  const {id, workspaceId, credits} = charge;
  await lockLedger(sql, workspaceId);
  const reserved = await sql`select from ledger where id = ${id} and state = 'reserved'`;
  if (reserved.length === 0) await reserve(sql, charge);
  else requireRoom(await monthlySpend(sql, workspaceId, {sentOnly: true}), credits);
  await sql`update ledger set state = 'sent', credits = ${credits}, at = clock_timestamp() where id = ${id}`;
}

export async function settle(sql: Sql, charge: Charge, {credits, dollars, receipt}: Settlement): Promise<void> {
  const row = {...rowOf(charge), state: 'settled', credits, dollars, receipt: jsonb(sql, receipt)};
  await sql`
    insert into ledger ${sql(row)} on conflict (id) do update
    set state = excluded.state, credits = excluded.credits, dollars = excluded.dollars, receipt = excluded.receipt`;
}

/** Keeps the cost of a request that was turned away set aside, for its fire's next try. */
export async function reserveAgain(sql: Sql, id: string): Promise<void> {
  await sql`update ledger set state = 'reserved' where id = ${id}`;
}

/** What a fire has been charged. Undefined if no paid request of its own has gone out. */
export async function chargedTo(sql: Sql, fireId: string): Promise<number | undefined> {
  const [row] = await sql<{credits: number}[]>`select credits from ledger where id = ${fireId} and state <> 'reserved'`;
  return row?.credits;
}

export const sweepRequests = defineTask({
  name: 'sweep-requests',
  schedule: '41 * * * *',
  async run(_: unknown, {services: {sql}}) {
    await sql`delete from ledger where credits = 0 and at < now() - interval '7 days'`;
    await sql`delete from paces where greatest(free_at, opens_at, line_end, down_until) < now() - interval '1 hour'`;
  },
});
