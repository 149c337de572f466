import {Refusal} from '../../core/verbs/refusal.ts';
import {absent, type Scope} from '../../core/verbs/scope.ts';
import type {Sheet, SheetRecord} from '../../schema.ts';
import {openSheet} from '../records/lookups.ts';
import {loadRecords} from '../records/record-batch.ts';
import {checkEditSize, predictOnlyIfSmall} from './limits.ts';

/** Locks and reads records of one sheet, archived or not, in the order given. */
export async function openRecords(
  scope: Scope,
  sheetId: string,
  ids: readonly string[],
): Promise<{sheet: Sheet; records: SheetRecord[]}> {
  const sheet = await openSheet(scope, sheetId);
  checkEditSize(ids.length);
  predictOnlyIfSmall(scope, ids.length);
  if (new Set(ids).size < ids.length) throw new Refusal('invalid', 'A record is listed twice.');
  await scope.lock('records', ids);
  const found = await loadRecords(scope, ids);
  const records = ids.map(id => {
    const record = found.get(id);
    return record?.sheetId === sheetId ? record : absent(scope, 'record');
  });
  return {sheet, records};
}
