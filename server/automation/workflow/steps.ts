import {compileSpared, isAvoided} from '../../../zero-schema/automation/workflow/constraints.ts';
import type {PlanStep} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import {countWords} from '../../../zero-schema/enrich/batches/batch.ts';
import {zql} from '../../../zero-schema/schema.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {hasNoData} from '../../../zero-schema/sheets/records/cell.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {awaitBatch} from '../../enrich/batches/await-batch.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {findDrift} from './drift.ts';
import {budgetLeft} from './guard.ts';
import {basisOf, closeAsGone} from './issues.ts';
import {bundlesRead, type Outline} from './look.ts';
import {recheck} from './rechecks.ts';
import {act, awaitBatches, type Conclusion, look, type Turn, within} from './turn.ts';

/** Leaves out the rows that a constraint spares, by listing them or the others, whichever are fewer. */
async function withoutSpared(sql: Sql, outline: Outline, filter: Filter): Promise<Filter> {
  if (!outline.workflow.constraints.some(({rows}) => rows?.length)) return filter;
  const isSpared = compileSpared(outline.workflow.constraints, outline);
  const [open, spared]: [string[], string[]] = [[], []];
  for await (const page of scanRecords(sql, outline, filter, bundlesRead(outline))) {
    for (const row of page) (isSpared(row) ? spared : open).push(row.record.id);
  }
  return open.length <= spared.length
    ? [{kind: 'records', ids: open}]
    : [...filter, {kind: 'records', ids: spared, not: true}];
}

async function fill(
  turn: Turn,
  outline: Outline,
  {id, bundleKey, filter}: PlanStep,
  packs: Pack[],
): Promise<Conclusion> {
  const {services, signal} = turn;
  const {workflow} = outline;
  const allowed = packs.flatMap(pack => pack.steps.filter(step => step.inChain && !isAvoided(workflow, step)));
  if (allowed.length === 0) return {note: 'no connector is allowed.'};
  const args = {
    sheetId: workflow.id,
    bundleKey,
    filter: await withoutSpared(services.sql, outline, filter),
    stepIds: [...new Set(allowed.map(step => step.id))],
    cap: await budgetLeft(services.sql, workflow),
  };
  const {batchId} = (await act(turn, id, {verb: 'batch.start', args})) as {batchId: string};
  const batch = await awaitBatch(services, batchId, {signal});
  await awaitBatches(turn);
  const leftOut = batch.orders.flatMap(order => order.leftOut).filter(words => words.endsWith('the cap'));
  const isHeld = batch.capped > 0 || leftOut.length > 0;
  const sentences = [`${countWords(batch)}.`, batch.pause?.reason, isHeld && 'The budget held paid connectors back.'];
  return {note: sentences.filter(Boolean).join(' '), failed: batch.status !== 'done'};
}

/** Closes a recheck's decision once the cell has been changed by hand, or its link answers again. */
const closeOutdated = (turn: Turn, {sheet}: Outline): Promise<void> =>
  within(turn, async work => {
    const reader = {tx: work.tx, actor: turn.actor};
    const open = zql.pulseIssues.where('sheetId', sheet.id).where('stage', 'steps').where('status', 'open');
    for (const issue of await work.tx.run(open.related('decision'))) {
      const {calls = [], basis} = issue.decision ?? {};
      const {recordId = '', columnId = '', packKey} = (calls[0]?.args ?? {}) as Record<string, string>;
      const record = await findRow(reader, 'records', recordId);
      const answering = await work.sql`
        select from workflow_rechecks where record_id = ${recordId} and column_id = ${columnId} and is_sound`;
      const stands = packKey
        ? record && hasNoData(record, sheet.targets[packKey])
        : answering.length === 0 && basis === (await basisOf(reader, calls));
      if (!stands) await closeAsGone(work, turn, issue);
    }
  });

function asFailure(error: unknown): Conclusion {
  if (error instanceof Refusal) return {note: `not run. ${error.message}`, failed: true};
  throw error;
}

export async function runSteps(turn: Turn): Promise<Conclusion> {
  const outline = await look(turn);
  const drift = await within(turn, work => findDrift(work, outline));
  const results: Conclusion[] = [];
  for (const [index, step] of outline.workflow.steps.entries()) {
    if (!step.enabled) continue;
    const packs = outline.planned.filter(pack => bundleKeyOf(pack) === step.bundleKey);
    const blocker = drift.find(({blocks}) => blocks?.includes(step.id));
    const result = blocker
      ? {note: `not run. ${blocker.title}.`, failed: true}
      : await (step.mode === 'fill' ? fill : recheck)(turn, outline, step, packs).catch(asFailure);
    results.push({...result, note: `Step ${index + 1}: ${result.note}`});
  }
  await closeOutdated(turn, outline);
  return {
    note: results.map(({note}) => note).join(' ') || 'The plan has no steps.',
    failed: results.some(({failed}) => failed),
  };
}
