import type {BestCandidate} from '../../../zero-schema/enrich/batches/verbs.ts';
import {isStale} from '../../../zero-schema/enrich/fires/chain.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import type {SheetRecord} from '../../../zero-schema/schema.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {hasNoData, isMissing} from '../../../zero-schema/sheets/records/cell.ts';
import {recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {getBundle} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getFilterContext, scanRecords} from '../../sheets/filters/scan-records.ts';

/** A rule only fills holes: it never goes against a value or a "no data" that somebody put there. */
export const isOpenToRule = (pack: Pack, record: SheetRecord, targetId: string | undefined): boolean =>
  pack.shape === 'list' ? !hasNoData(record, targetId) : isMissing(record, targetId);

/** The best pending link of each row and pack, whatever its confidence. Stale and once-discarded links are passed over. */
export async function bestCandidates(
  scope: ServerScope,
  {sheetId, bundleKey, filter}: {sheetId: string; bundleKey: string; filter: Filter},
): Promise<BestCandidate[]> {
  const {sql} = scope;
  const context = await getFilterContext(scope, sheetId);
  const {sheet, columns} = context;
  const packs = (await getBundle(scope, bundleKey)).packs.filter(pack => pack.want !== 'text');
  const pages: BestCandidate[][] = [];
  for await (const page of scanRecords(sql, context, filter, [bundleKey])) {
    const namesByRun = new Map<string, string>();
    for (const pack of packs) {
      const binding = bindPack(pack, sheet, columns);
      for (const {record, states} of page) {
        const state = states[pack.key];
        if (!state?.runId || state.finalized || state.counts.pending === 0 || state.counts.canonical > 0) continue;
        if (!isOpenToRule(pack, record, binding.target?.id)) continue;
        if (isStale(pack, state, subjectOf(record, binding, columns))) continue;
        namesByRun.set(state.runId, recordName(sheet, record));
      }
    }
    const best = await sql<(Omit<BestCandidate, 'name'> & {runId: string})[]>`
      select distinct on (i.run_id) i.run_id as "runId", i.id as "itemId", i.url, i.confidence
      from items i join triage t using (id)
      where i.run_id = any(${[...namesByRun.keys()]}::text[]) and t.state = 'pending' and not t.seen
        and i.url <> ''
        and not exists (
          select from items same join triage judged using (id)
          where same.record_id = i.record_id and same.pack_key = i.pack_key and same.url_key = i.url_key
            and judged.state = 'discarded')
      order by i.run_id, i.confidence desc, i.created_at, i.id`;
    pages.push(best.map(({runId, ...candidate}) => ({...candidate, name: namesByRun.get(runId) ?? ''})));
  }
  return pages.flat();
}
