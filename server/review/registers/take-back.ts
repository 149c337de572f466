import {touchPack} from '../../../zero-schema/core/verbs/scope.ts';
import {KEY_PREFIX} from '../../../zero-schema/enrich/registers/packs.ts';
import {decideAll} from '../../../zero-schema/review/triage/decide.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Work} from '../../core/database/transaction.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import type {FireJob} from '../../enrich/fires/hooks.ts';
import {refreshJobs} from '../../enrich/fires/load-job.ts';
import {startRun} from '../../enrich/items/runs.ts';

const TAKEN_BACK = 'Its match was taken back';

type Orphaned = {recordId: string; packKey: string; isLatest: boolean; findingIds: string[]};

/** The fills that read an entry to which their record is no longer matched, and what they found that nobody checked. */
const orphanedFills = ({sql}: Work, recordIds: string[]): Promise<Orphaned[]> => sql<Orphaned[]>`
  select f.record_id as "recordId", f.pack_key as "packKey", bool_or(runs.closed_at is null) as "isLatest",
    array_remove(array_agg(t.id), null) as "findingIds"
  from fires f
  join runs on runs.id = f.run_id and runs.finalized_at is null
  join packs p on p.id = f.workspace_id || ':' || f.pack_key
  join records r on r.id = f.record_id
  join sheets s on s.id = r.sheet_id
  left join findings t on t.fire_id = f.id and (t.state = 'pending' or t.state = 'canonical' and t.rule is not null)
  where f.record_id = any(${recordIds}::text[]) and starts_with(f.pack_key, ${KEY_PREFIX})
    and p.definition->'settings' ? 'matchedBy' and (runs.closed_at is null or t.id is not null)
    and f.input->'params'->>'id' <>
      btrim(coalesce(r.cells->>(s.targets->>(p.definition->'settings'->>'matchedBy')), ''), E' \\t\\r\\n')
  group by f.record_id, f.pack_key`;

/**
 * However a match left its cell, what was filled in from it goes in the same event. A value that a person has checked
 * stays, and so does one that they typed, which no finding holds.
 */
export async function takeBackFills(scope: ServerScope): Promise<void> {
  const recordIds = [...new Set(scope.journal.changes.flatMap(({target, rowId}) => (target === 'cell' ? rowId : [])))];
  if (recordIds.length === 0) return;
  for (const [recordId, fills] of Map.groupBy(await orphanedFills(scope, recordIds), fill => fill.recordId)) {
    const record = await getRecord(scope, recordId);
    const findings = await scope.tx.run(
      zql.findings.where(
        'id',
        'IN',
        fills.flatMap(({findingIds}) => findingIds),
      ),
    );
    await decideAll(
      scope,
      record,
      findings.map(finding => [finding, {state: 'discarded', reason: TAKEN_BACK}]),
    );
    for (const {packKey, isLatest} of fills) {
      // In a new run the column counts as untried, so the next fill reads the new match.
      if (isLatest) await startRun(scope.sql, record, packKey, null);
      touchPack(scope, recordId, packKey);
    }
  }
}

/** Nobody judged a value that went with its match, so it is suggested again when a later match gives it. */
export async function suggestAgain(work: Work, job: FireJob): Promise<void> {
  if (!job.pack.settings?.matchedBy) return;
  const {count} = await work.sql`
    update findings set state = 'pending', reason = null, decided_by = null, decided_at = null, rule = null, event_id = null
    where fire_id = ${job.fire.id} and state = 'discarded' and reason = ${TAKEN_BACK}`;
  if (count > 0) await refreshJobs(work, [job]);
}
