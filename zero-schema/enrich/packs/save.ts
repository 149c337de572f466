import {Refusal} from '../../core/verbs/refusal.ts';
import {journalCreation, patchRow} from '../../core/verbs/rows.ts';
import type {Reader, Scope} from '../../core/verbs/scope.ts';
import {type RowOf, zql} from '../../schema.ts';
import {lockSheet} from '../../sheets/records/lookups.ts';
import {getPacks} from '../../sheets/targets/lookups.ts';
import type {Pack} from '../../sheets/targets/pack.ts';

export const findStoredPack = ({tx, actor}: Reader, key: string): Promise<RowOf<'packs'> | undefined> =>
  tx.run(zql.packs.where('workspaceId', actor.workspaceId).where('key', key).one());

/** Sheets remember a pack's column by id. Once they forget it, they look for the pack's target by name again. */
export async function releaseTargets(scope: Scope, packKey: string): Promise<void> {
  const sheets = await scope.tx.run(zql.sheets.where('workspaceId', scope.actor.workspaceId).orderBy('id', 'asc'));
  for (const {id} of sheets.filter(({targets}) => targets[packKey])) {
    const sheet = await lockSheet(scope, id);
    const {[packKey]: _released, ...targets} = sheet.targets;
    await patchRow(scope, 'sheets', sheet, {targets});
  }
}

/** Stores a workspace's own pack, or its edit of a built-in one. */
export async function savePack(scope: Scope, pack: Pack): Promise<void> {
  const {workspaceId} = scope.actor;
  const id = `${workspaceId}:${pack.key}`;
  await scope.lock('packs', [id]);
  const packs = await getPacks(scope);
  const before = packs.find(({key}) => key === pack.key);
  if (packs.some(other => other.bundle === pack.key && pack.bundle === null)) {
    throw new Refusal('conflict', `A bundle already has the key “${pack.key}”.`);
  }
  if (before && before.bundle !== pack.bundle) {
    throw new Refusal('invalid', `${before.name} cannot move into or out of a bundle. Copy it instead.`);
  }
  const twice = pack.steps.find((step, index) => pack.steps.findIndex(other => other.id === step.id) < index);
  if (twice) throw new Refusal('invalid', `Two steps have the id “${twice.id}”.`);

  // Through JSON, so that a field left undefined is stored as absent.
  const definition: Pack = JSON.parse(JSON.stringify(pack));
  const stored = await findStoredPack(scope, pack.key);
  if (stored) await patchRow(scope, 'packs', stored, {definition, archivedAt: null});
  else {
    await scope.tx.mutate.packs.insert({id, workspaceId, key: pack.key, definition, archivedAt: null});
    journalCreation(scope, 'packs', id);
  }
  if (before?.target !== pack.target) await releaseTargets(scope, pack.key);
}
