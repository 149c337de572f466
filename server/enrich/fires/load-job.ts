import {zql} from '../../../zero-schema/schema.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {isLive} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Work} from '../../core/database/transaction.ts';
import {type Access, getAccess} from '../connectors/accounts.ts';
import {refreshStates} from './cell-status.ts';
import type {FireJob} from './hooks.ts';
import {oncePerWork} from './shared-transactions.ts';

/** Locks the records of one sheet's fires and reads the fires. Any that has ended or been cancelled is left out. */
export async function lockLiveFires({tx, sql}: Work, fireIds: string[]): Promise<FireJob[]> {
  const locked = await sql<{id: string; workspaceId: string; sheetId: string}[]>`
    select id, workspace_id as "workspaceId", sheet_id as "sheetId" from records
    where id = any(array(select record_id from fires where id = any(${fireIds}::text[])))
    order by id for no key update`;
  const [place] = locked;
  if (!place) return [];
  const reader = {tx, actor: place};
  const recordIds = locked.map(({id}) => id);
  const [fires, records, packs, sheet] = await Promise.all([
    tx.run(zql.fires.where('id', 'IN', fireIds)),
    tx.run(zql.records.where('id', 'IN', recordIds)),
    getPacks(reader),
    getSheet(reader, place.sheetId),
  ]);
  const jobs: FireJob[] = [];
  for (const fire of fires.filter(({status}) => isLive(status))) {
    const pack = packs.find(({key}) => key === fire.packKey);
    const record = records.find(({id}) => id === fire.recordId);
    if (pack && record) jobs.push({fire, pack, step: pack.steps.find(({id}) => id === fire.stepId), sheet, record});
    else {
      await sql`
        with single as (update batches set status = 'cancelled', live = 0, finished_at = now() where id = ${fire.id})
        update fires set status = 'cancelled', reason = 'Its pack was deleted.', finished_at = now()
        where id = ${fire.id}`;
    }
  }
  return jobs;
}

export const accessFor: (work: Work, job: FireJob) => Promise<Access> = oncePerWork(
  ({fire}: FireJob) => `${fire.sheetId} ${fire.connector}`,
  (work, {sheet, fire}) => getAccess(work, sheet, fire.connector),
);

export async function refreshJobs({sql}: Work, jobs: readonly FireJob[]): Promise<void> {
  for (const [pack, own] of Map.groupBy(jobs, ({pack}) => pack)) {
    const recordIds = own.map(({record}) => record.id);
    await refreshStates(sql, pack, recordIds);
  }
}
