import {Refusal} from '../../core/verbs/refusal.ts';
import {absent, type Reader} from '../../core/verbs/scope.ts';
import {bundlesOf, changePack, packLibrary} from '../../packs.ts';
import {zql} from '../../schema.ts';
import {getColumns, getSheet} from '../records/lookups.ts';
import type {Bundle, Pack} from './pack.ts';
import {bundleOfPacks} from './pack.ts';

export async function getPacks({tx, actor}: Reader): Promise<Pack[]> {
  return packLibrary(await tx.run(zql.packs.where('workspaceId', actor.workspaceId)));
}

export async function getPack(scope: Reader, key: string): Promise<Pack> {
  return (await getPacks(scope)).find(pack => pack.key === key) ?? changePack(key) ?? absent(scope, 'pack');
}

export async function getBundle(scope: Reader, key: string): Promise<Bundle> {
  return bundlesOf(await getPacks(scope)).find(bundle => bundle.key === key) ?? absent(scope, 'pack or bundle');
}

export type PackAim = {bundleKey?: string; packKeys?: readonly string[]};

export async function getAimedPacks(scope: Reader, {bundleKey, packKeys}: PackAim): Promise<Bundle> {
  if (bundleKey !== undefined) return getBundle(scope, bundleKey);
  if (!packKeys) throw new Refusal('invalid', 'bundleKey: is missing');
  const packs = await getPacks(scope);
  return bundleOfPacks(
    [...new Set(packKeys)].map(key => packs.find(pack => pack.key === key) ?? absent(scope, 'pack')),
  );
}

/** The columns that hold one link a line: those of that type, and whichever a list pack fills. */
export async function listColumnIds(scope: Reader, sheetId: string): Promise<Set<string>> {
  const {targets} = await getSheet(scope, sheetId);
  const filled = (await getPacks(scope)).flatMap(pack => (pack.shape === 'list' && targets[pack.key]) || []);
  const typed = (await getColumns(scope, sheetId)).filter(column => column.type === 'links');
  return new Set([...filled, ...typed.map(column => column.id)]);
}
