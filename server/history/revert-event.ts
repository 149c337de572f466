import type {Change} from '../../zero-schema/verbs/scope.ts';
import type {ServerScope} from '../verbs/handler.ts';
import {type Reverters, revertCell, revertRow} from './reverters.ts';

export type Reverted = {reversed: number; skipped: number; recordId: string | null};

/** Takes back an event's changes, last first, skipping those that have been overwritten since. */
export async function revertEvent(scope: ServerScope, eventId: string): Promise<Reverted> {
  const changes = await scope.sql<Change[]>`
    select target, row_id as "rowId", record_id as "recordId", column_id as "columnId", before, after
    from changes where event_id = ${eventId} order by id desc`;
  await scope.lock('records', [...new Set(changes.flatMap(change => change.recordId ?? []))]);
  const special: Reverters = Object.assign({}, ...scope.services.features.map(feature => feature.reverters));
  let reversed = 0;
  for (const change of changes) {
    const revert = special[change.target] ?? (change.target === 'cell' ? revertCell : revertRow);
    if (await revert(scope, change)) reversed++;
  }
  return {reversed, skipped: changes.length - reversed, recordId: changes.at(-1)?.recordId ?? null};
}
