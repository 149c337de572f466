import {isPromptPack} from '../../../zero-schema/enrich/prompts/prompt.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Pending} from '../../../zero-schema/sheets/versions/comparison.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

export async function countPending(scope: ServerScope, {sheetId}: {sheetId: string}): Promise<Pending> {
  const {sql} = scope;
  const {targets} = await getSheet(scope, sheetId);
  const packs: Pending['packs'] = [];
  for (const pack of await getPacks(scope)) {
    const target = targets[pack.key];
    if (!target) continue;
    // As in the grid's "To review": once a single value is settled, its other candidates wait for nobody.
    const [counts] = await sql<[{items: number; records: number}]>`
      select count(*)::int as items, count(distinct t.record_id)::int as records
      from findings t join records r on r.id = t.record_id
      where t.sheet_id = ${sheetId} and t.pack_key = ${pack.key} and t.state = 'pending'
        and (select finalized_at from runs where record_id = r.id and pack_key = t.pack_key order by number desc limit 1) is null
        and r.archived_at is null and r.sources->${target}::text->>'kind' is distinct from 'no-data'
        and (${pack.shape === 'list' || isPromptPack(pack)} or not r.cells ? ${target}::text)`;
    if (counts.items > 0)
      packs.push({bundleKey: bundleKeyOf(pack), name: pack.name, isPrompt: isPromptPack(pack), ...counts});
  }
  const [others] = await sql<[Omit<Pending, 'packs'>]>`
    select
      (select count(*)::int from fires where sheet_id = ${sheetId} and status in ('queued', 'firing')) as firing,
      (select count(*)::int from (
        select distinct on (record_id, pack_key) flag from responses where sheet_id = ${sheetId}
        order by record_id, pack_key, created_at desc
      ) newest where flag in ('needs-rerun', 'needs-human')) as flagged`;
  return {packs, ...others};
}
