import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {RunEntry} from '../../../zero-schema/review/triage/run-verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getRecord, openRecord, recordName} from '../../../zero-schema/sheets/records/lookups.ts';
import {getPack} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';

export async function runHistory(scope: ServerScope, recordId: string, packKey: string): Promise<RunEntry[]> {
  await getRecord(scope, recordId);
  await getPack(scope, packKey);
  const runs = await scope.tx.run(
    zql.runs.where('recordId', recordId).where('packKey', packKey).orderBy('number', 'desc'),
  );
  const tallies = await scope.sql<{runId: string; state: string; count: number}[]>`
    select run_id as "runId", state, count(*)::int from triage
    where record_id = ${recordId} and pack_key = ${packKey} group by run_id, state`;
  return runs.map(({id, number, createdAt, finalizedAt, finalizedBy}, index) => {
    const counted = tallies.filter(({runId}) => runId === id).map(({state, count}) => [state, count]);
    const counts = {pending: 0, canonical: 0, context: 0, discarded: 0, ...Object.fromEntries(counted)};
    return {runId: id, number, createdAt, finalizedAt, finalizedBy, isCurrent: index === 0, counts};
  });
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

  // Its accepted values outlive it, so a later decision on the same link must not take them away.
  await sql`
    update triage later set was_there = true from triage pruned
    where pruned.run_id = ${runId} and pruned.state = 'canonical' and not pruned.released and later.is_open
      and (later.record_id, later.column_id, later.value) = (pruned.record_id, pruned.column_id, pruned.value)`;
  await sql`select set_config('winnow.purging', 'on', true)`;
  const {count: items} = await sql`delete from items where run_id = ${runId}`;
  await sql`delete from fires where run_id = ${runId}`;
  await sql`delete from runs where id = ${runId}`;
  await sql`select set_config('winnow.purging', 'off', true)`;
  scope.journal.summary = `pruned run ${run.number} of ${run.packKey} (${items} items) for ${recordName(sheet, record)}`;
  return {items};
}
