import type {Reader, Scope} from '../../core/verbs/scope.ts';
import {type SheetRecord, zql} from '../../schema.ts';
import {cellStatusId, type PackState, UNTRIED} from '../../sheets/targets/cell-status.ts';
import {bundleKeyOf, type Pack} from '../../sheets/targets/pack.ts';

export async function getPackState({tx}: Reader, recordId: string, pack: Pack): Promise<PackState> {
  const row = await tx.run(zql.pulseStates.where('id', cellStatusId(recordId, pack)).one());
  return row?.packs[pack.key] ?? UNTRIED;
}

/**
 * Shows a verb's effect on the grid at once. Only the browser does this: the server derives the true state from
 * the fires and decisions when the verb ends.
 */
export async function predictState(
  {tx}: Scope,
  record: SheetRecord,
  pack: Pack,
  change: (state: PackState) => PackState,
): Promise<void> {
  if (tx.location !== 'client') return;
  const id = cellStatusId(record.id, pack);
  const packs = (await tx.run(zql.pulseStates.where('id', id).one()))?.packs ?? {};
  await tx.mutate.pulseStates.upsert({
    id,
    workspaceId: record.workspaceId,
    sheetId: record.sheetId,
    recordId: record.id,
    bundleKey: bundleKeyOf(pack),
    packs: {...packs, [pack.key]: change(packs[pack.key] ?? UNTRIED)},
  });
}
