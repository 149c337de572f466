import {urlKey} from '../../core/links/url-key.ts';
import type {Scope} from '../../core/verbs/scope.ts';
import {attachPack} from '../../enrich/packs/attach.ts';
import type {Triage} from '../../schema.ts';
import {cellText} from '../../sheets/records/cell.ts';
import {getColumns} from '../../sheets/records/lookups.ts';
import {acceptance} from './accept.ts';
import {getEntries} from './bulk.ts';
import type {Decision, OpenRun} from './decide.ts';
import {canonicalValue, isSeenBefore} from './items.ts';

/** The earlier decision for each item that is still pending. None displaces a single value that stands now. */
export async function earlierDecisions(scope: Scope, {run, record, pack}: OpenRun): Promise<[Triage, Decision][]> {
  const own = await attachPack(scope, record.sheetId, pack);
  const live = new Set((await getColumns(scope, record.sheetId)).map(({id}) => id));
  let single = cellText(record, own.id).trim();
  return (await getEntries(scope, run.id)).filter(isSeenBefore).flatMap((item): [Triage, Decision][] => {
    const {triage, seenBefore} = item;
    if (!triage || !seenBefore) return [];
    const {state, bucket, reason, columnId} = seenBefore;
    if (state !== 'canonical') return [[triage, {state, bucket, reason}]];
    const targetId = columnId && live.has(columnId) ? columnId : own.id;
    const value = seenBefore.value ?? canonicalValue(item);
    if (pack.shape === 'single' && targetId === own.id) {
      single ||= value;
      if (urlKey(single) !== urlKey(value)) return [];
    }
    return [[triage, acceptance(item, targetId, value)]];
  });
}
