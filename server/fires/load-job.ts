import {isLive} from '../../zero-schema/fires/pulse-state.ts';
import {getPacks} from '../../zero-schema/packs/lookups.ts';
import {zql} from '../../zero-schema/schema.ts';
import {getRecord, getSheet} from '../../zero-schema/sheets/lookups.ts';
import type {Work} from '../database/transaction.ts';
import type {FireJob} from './hooks.ts';

/** Locks a fire's record and reads the fire. Nothing comes back if it has ended or been cancelled meanwhile. */
export async function lockLiveFire({tx, sql}: Work, fireId: string): Promise<FireJob | undefined> {
  await sql`select from records where id = (select record_id from fires where id = ${fireId}) for no key update`;
  const fire = await tx.run(zql.fires.where('id', fireId).one());
  if (!fire || !isLive(fire.status)) return undefined;
  const reader = {tx, actor: {workspaceId: fire.workspaceId}};
  const [packs, sheet, record] = await Promise.all([
    getPacks(reader),
    getSheet(reader, fire.sheetId),
    getRecord(reader, fire.recordId),
  ]);
  const pack = packs.find(({key}) => key === fire.packKey);
  if (pack) return {fire, pack, step: pack.steps.find(({id}) => id === fire.stepId), sheet, record};
  await sql`
    with single as (update batches set status = 'cancelled', live = 0, finished_at = now() where id = ${fireId})
    update fires set status = 'cancelled', reason = 'Its pack was deleted.', finished_at = now() where id = ${fireId}`;
  return undefined;
}
