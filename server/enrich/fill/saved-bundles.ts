import {crc32} from 'node:zlib';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {absent} from '../../../zero-schema/core/verbs/scope.ts';
import type {FillOffers} from '../../../zero-schema/enrich/fill/offer.ts';
import {keyOfName} from '../../../zero-schema/enrich/fill/offer.ts';
import {deleteBundle, saveBundle} from '../../../zero-schema/enrich/fill/verbs.ts';
import {getAimedPacks, getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Handler} from '../../core/verbs/handler.ts';
import {implement} from '../../core/verbs/handler.ts';

export const savedBundles = (sql: Sql, workspaceId: string): Promise<FillOffers['bundles']> => sql<
  FillOffers['bundles']
>`
  select key, name, pack_keys as "packKeys" from saved_bundles where workspace_id = ${workspaceId} order by name`;

export const bundleHandlers: Handler[] = [
  implement(saveBundle, async (scope, {name, packKeys}) => {
    const {sql, actor, journal} = scope;
    await getAimedPacks(scope, {packKeys});
    const key = keyOfName(name) || `bundle-${crc32(name).toString(36)}`;
    if ((await getPacks(scope)).some(pack => pack.key === key || pack.bundle === key))
      throw new Refusal('conflict', `“${name}” is already the name of something to fill. Choose another.`);
    await sql`
      insert into saved_bundles (workspace_id, key, name, pack_keys) values (${actor.workspaceId}, ${key}, ${name}, ${packKeys}::text[])
      on conflict (workspace_id, key) do update set name = excluded.name, pack_keys = excluded.pack_keys`;
    journal.summary = `saved the bundle ${name}`;
    return {key};
  }),
  implement(deleteBundle, async (scope, {bundleKey}) => {
    const [bundle] = await scope.sql<{name: string}[]>`
      delete from saved_bundles where workspace_id = ${scope.actor.workspaceId} and key = ${bundleKey} returning name`;
    scope.journal.summary = `deleted the bundle ${(bundle ?? absent(scope, 'saved bundle')).name}`;
  }),
];
