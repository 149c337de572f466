import type {Batch} from '../../../zero-schema/enrich/batches/batch.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {lockRows, type Work} from '../../core/database/transaction.ts';
import {refreshStates} from '../fires/cell-status.ts';

type Waiting = {id: string; recordId: string};

/**
 * Takes back fires that have no request out, on locked records. One that never started is removed, so its chip
 * shows what it did before and can be fired by hand.
 */
export async function withdrawFires({sql, tx}: Work, batch: Batch, fires: readonly Waiting[]): Promise<void> {
  const ids = fires.map(({id}) => id);
  await sql`delete from fires where id = any(${ids}::text[]) and attempts = 0 and status = 'queued'`;
  await sql`
    update fires set status = 'cancelled', reason = 'Its batch was stopped.', retry_at = null, finished_at = now()
    where id = any(${ids}::text[])`;
  const recordIds = fires.map(({recordId}) => recordId);
  for (const pack of await getPacks({tx, actor: batch})) {
    if (batch.orders.some(({packKey}) => packKey === pack.key)) await refreshStates(sql, pack, recordIds);
  }
}

export async function withdrawQueued(work: Work, batch: Batch): Promise<void> {
  const queued = () =>
    work.sql<
      Waiting[]
    >`select id, record_id as "recordId" from fires where batch_id = ${batch.id} and status = 'queued'`;
  const locked = (await queued()).map(({recordId}) => recordId);
  if (locked.length === 0) return;
  await lockRows(work.sql, 'records', batch.workspaceId, locked);
  // Some will have started while the locks were awaited.
  const still = (await queued()).filter(({recordId}) => locked.includes(recordId));
  await withdrawFires(work, batch, still);
}
