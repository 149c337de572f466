import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {touchPack} from '../../../zero-schema/core/verbs/scope.ts';
import type {RunEntry} from '../../../zero-schema/review/triage/run-verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import {jsonb} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {runItems} from './run-items.ts';

export async function runHistory(scope: ServerScope, recordId: string, packKey: string): Promise<RunEntry[]> {
  await getRecord(scope, recordId);
  await getPack(scope, packKey);
  const runs = await scope.tx.run(
    zql.runs.where('recordId', recordId).where('packKey', packKey).orderBy('number', 'desc'),
  );
  const entries: RunEntry[] = [];
  for (const run of runs) {
    const {id: runId, number, createdAt, finalizedAt, finalizedBy} = run;
    const counts = {...UNTRIED.counts};
    for (const {finding} of (await runItems(scope, run)).decided) counts[finding.state]++;
    entries.push({runId, number, createdAt, finalizedAt, finalizedBy, isCurrent: run === runs[0], counts});
  }
  return entries;
}

/** Removes an earlier run for good. The verb's event is what remains of it. */
export async function purgeRun(scope: ServerScope, runId: string): Promise<{items: number}> {
  const {sql} = scope;
  const run = await getRow(scope, 'runs', runId, 'run');
  const {record, sheet} = await openRecord(scope, run.recordId);
  const later = await sql`
    select from runs where record_id = ${record.id} and pack_key = ${run.packKey} and number > ${run.number}`;
  if (later.length === 0) throw new Refusal('conflict', 'This is the current run. Only earlier ones can be pruned.');
  const live = await sql`select from fires where run_id = ${runId} and status in ('queued', 'firing')`;
  if (live.length > 0) throw new Refusal('conflict', 'A connector is still firing on this run.');

  await sql`select set_config('winnow.purging', 'on', true)`;
  const sightings = await sql<
    {ids: string[]}[]
  >`delete from sightings where run_id = ${runId} returning item_ids as ids`;
  await sql`delete from final_decisions where run_id = ${runId}`;
  // A finding that another run found too, or signed off, stays with its items, and is that run's from now on.
  const findings = await sql<{id: string; runId: string | null; fireId: string | null}[]>`
    select f.id, other.run_id as "runId", other.fire_id as "fireId" from findings f
    left join lateral (
      select r.id as run_id, s.fire_id from runs r
      left join sightings s on s.run_id = r.id and s.item_ids && array(select id from items where finding_id = f.id)
      where r.record_id in (f.record_id, ${record.id}) and r.pack_key = f.pack_key and (s.fire_id is not null
        or exists (select from final_decisions where run_id = r.id and finding_id = f.id))
      order by s.fire_id is null, r.created_at desc limit 1
    ) other on true
    where f.id in (select finding_id from items where id = any(${sightings.flatMap(({ids}) => ids)}::text[]))`;
  await sql`
    update findings f set run_id = other."runId", fire_id = coalesce(other."fireId", f.fire_id)
    from jsonb_to_recordset(${jsonb(sql, findings)}) as other (id text, "runId" text, "fireId" text)
    where f.id = other.id and f.run_id = ${runId} and other."runId" is not null`;
  const gone = findings.flatMap(each => (each.runId === null ? each.id : []));
  await sql`delete from findings where id = any(${gone}::text[])`;
  const {count: items} = await sql`delete from items where finding_id = any(${gone}::text[])`;
  await sql`delete from fires where run_id = ${runId}`;
  await sql`delete from runs where id = ${runId}`;
  await sql`select set_config('winnow.purging', 'off', true)`;
  touchPack(scope, record.id, run.packKey);
  scope.journal.summary = `pruned run ${run.number} of ${run.packKey} (${items} items) for ${recordName(sheet, record)}`;
  return {items};
}
