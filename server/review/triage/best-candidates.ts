import type {BestCandidate} from '../../../zero-schema/enrich/batches/verbs.ts';
import {subjectOf, websiteUrl} from '../../../zero-schema/enrich/fires/templates.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import {fieldOf} from '../../../zero-schema/sheets/fields/fields.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {needsValue} from '../../../zero-schema/sheets/filters/status.ts';
import {hasNoData, isMissing} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import type {PackAim} from '../../../zero-schema/sheets/targets/lookups.ts';
import {getAimedPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import {bundleKeyOf} from '../../../zero-schema/sheets/targets/pack.ts';
import {isStaleValue} from '../../../zero-schema/sheets/targets/stale.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {scanAmong} from '../../sheets/filters/scan-among.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';

/** A rule only fills holes: it never goes against a value or a "no data" that somebody put there. */
export const isOpenToRule = (pack: Pack, record: SheetRecord, targetId: string | undefined): boolean =>
  pack.shape === 'list'
    ? !hasNoData(record, targetId)
    : isMissing(record, targetId) || (needsValue(pack, record, targetId) && !record.sources[targetId ?? '']);

/** The best pending link of each row and pack, whatever its confidence, a page at a time. Stale links are passed over. */
export async function* bestCandidates(
  scope: ServerScope,
  {sheetId, filter, ...aim}: PackAim & {sheetId: string; filter: Filter},
): AsyncGenerator<BestCandidate[]> {
  const {sql} = scope;
  const context = await getFilterContext(scope, sheetId);
  const {sheet, columns} = context;
  const packs = (await getAimedPacks(scope, aim)).packs.filter(pack => fieldOf(pack).holds !== 'text');
  const suggested = sql`
    select record_id from findings
    where sheet_id = ${sheetId} and pack_key = any(${packs.map(({key}) => key)}::text[]) and state = 'pending'`;
  for await (const page of scanAmong(sql, context, suggested, filter, packs.map(bundleKeyOf))) {
    const best: BestCandidate[] = [];
    for (const pack of packs) {
      const binding = bindPack(pack, sheet, columns);
      const open = page.flatMap(({record, states}) => {
        const state = states[pack.key];
        if (!state || state.finalized || state.counts.pending === 0) return [];
        return isOpenToRule(pack, record, binding.target?.id) ? record : [];
      });
      // A list gains its best link once a run.
      const pending = await sql<(Omit<BestCandidate, 'name'> & {recordId: string; website: string | null})[]>`
        select t.record_id as "recordId", t.website, t.id as "itemId", coalesce(i.value, i.url) as url,
          i.confidence
        from findings t join items i on i.id = t.item_id
        where t.record_id = any(${open.map(({id}) => id)}::text[]) and t.pack_key = ${pack.key} and t.state = 'pending'
          and i.url <> '' and not i.details @> '{"waitsForPerson": true}' and not exists (
            select from findings kept
            where kept.record_id = t.record_id and kept.pack_key = t.pack_key and kept.state = 'canonical'
              and kept.decided_at > (select max(created_at) from runs where record_id = t.record_id and pack_key = t.pack_key))
        order by i.confidence desc, t.first_seen_at, t.id`;
      const byRecord = Map.groupBy(pending, ({recordId}) => recordId);
      for (const record of open) {
        const website = websiteUrl(subjectOf(record, binding, columns));
        const fresh = byRecord.get(record.id)?.filter(each => !isStaleValue(each.website, website)) ?? [];
        // Each of a list of values, such as people, stands by itself.
        for (const {itemId, url, confidence} of fresh.slice(0, fieldOf(pack).isList ? undefined : 1))
          best.push({itemId, url, confidence, name: recordName(sheet, record)});
      }
    }
    yield best;
  }
}
