import {absent, type Reader} from '../../core/verbs/scope.ts';
import {bundlesOf, packLibrary} from '../../packs.ts';
import {zql} from '../../schema.ts';
import type {Bundle, Pack} from './pack.ts';

export async function getPacks({tx, actor}: Reader): Promise<Pack[]> {
  return packLibrary(await tx.run(zql.packs.where('workspaceId', actor.workspaceId)));
}

export async function getPack(scope: Reader, key: string): Promise<Pack> {
  return (await getPacks(scope)).find(pack => pack.key === key) ?? absent(scope, 'pack');
}

export async function getBundle(scope: Reader, key: string): Promise<Bundle> {
  return bundlesOf(await getPacks(scope)).find(bundle => bundle.key === key) ?? absent(scope, 'pack or bundle');
}
