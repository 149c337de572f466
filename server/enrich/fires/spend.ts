import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {figure} from '../../../zero-schema/core/words.ts';
import type {MonthlySpend} from '../../../zero-schema/enrich/batches/verbs.ts';
import type {Sql} from '../../core/database/sql.ts';

export type BatchCap = {id: string; cap: number};

/** A live fire counts at the most it can cost, and an ended one at what it did. */
const committed = (sql: Sql) =>
  sql`coalesce(sum(case when status in ('queued', 'firing') then held else credits end), 0)::float8`;

export async function monthlySpend(sql: Sql, workspaceId: string): Promise<MonthlySpend> {
  const [month] = await sql<{cap: number | null; spent: number}[]>`
    select monthly_cap as cap, (
      select ${committed(sql)} from fires
      where workspace_id = w.id and (held > 0 or credits > 0) and created_at >= date_trunc('month', now(), 'UTC')
    ) + (
      select coalesce(sum(credits), 0) from connector_tests
      where workspace_id = w.id and created_at >= date_trunc('month', now(), 'UTC')
    ) as spent
    from workspaces w where id = ${workspaceId}`;
  const {cap = null, spent = 0} = month ?? {};
  return {cap, spent, left: cap === null ? null : Math.max(0, cap - spent)};
}

/**
 * Refuses unless both caps have room. Paid fires take turns here until their transactions end, so two cannot both
 * take the last credit. Free fires never wait. Lock records before calling it.
 */
export async function requireCredits(sql: Sql, workspaceId: string, credits: number, batch?: BatchCap): Promise<void> {
  if (credits === 0) return;
  await sql`select pg_advisory_xact_lock(hashtextextended(${`spend ${workspaceId}`}, 0))`;
  const {cap, spent} = await monthlySpend(sql, workspaceId);
  if (cap !== null && spent + credits > cap) {
    const used = `${figure(spent)} of ${figure(cap)} credits are used`;
    throw new Refusal('limit', `This would pass the monthly cap: ${used}. An owner can raise it under Connectors.`);
  }
  if (!batch) return;
  const [own] = await sql<{spent: number}[]>`
    select ${committed(sql)} as spent from fires where batch_id = ${batch.id} and (held > 0 or credits > 0)`;
  if ((own?.spent ?? 0) + credits > batch.cap) throw new Refusal('limit', 'This would pass the batch’s cap.');
}
