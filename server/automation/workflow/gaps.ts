import {compileSpared, forbidsStep, isAvoided} from '../../../zero-schema/automation/workflow/constraints.ts';
import type {Constraint, Forecast} from '../../../zero-schema/automation/workflow/workflow.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {isStale, obstacleTo, stepCredits, stepLabel} from '../../../zero-schema/enrich/fires/chain.ts';
import {subjectOf} from '../../../zero-schema/enrich/fires/templates.ts';
import {compileFilter} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {needsValue} from '../../../zero-schema/sheets/filters/status.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {UNTRIED} from '../../../zero-schema/sheets/targets/cell-status.ts';
import {bundleKeyOf, type Pack, type Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {issueIdOf, type ObservedIssue} from './issues.ts';
import {bundlesRead, type Outline} from './look.ts';
import {fireOn} from './technical.ts';

/** One action lists its rows in a decision that browsers hold. A run of the plan has no such limit. */
export const MOST_ROWS = 5000;
const TRIAL_ROWS = 5;

/** A missing row without a suggestion, the steps that have yet to try it, and the constraints that leave it alone. */
export type Gap = {id: string; untried: Step[]; sparedBy: Constraint[]};
type Aim = {ids: string[]; steps: Step[]};

/** Only rows within the plan's filters. `deadEnds` are those that have nothing left to try. */
export async function findGaps(sql: Sql, outline: Outline, pack: Pack): Promise<{gaps: Gap[]; deadEnds: string[]}> {
  const {sheet, columns, setup, workflow} = outline;
  const binding = bindPack(pack, sheet, columns);
  const filters = workflow.steps
    .filter(step => step.enabled && step.mode === 'fill' && step.bundleKey === bundleKeyOf(pack))
    .map(step => compileFilter(step.filter, outline));
  const sparing = workflow.constraints.map(each => compileSpared([each], outline));
  const gaps: Gap[] = [];
  const deadEnds: string[] = [];
  for await (const page of scanRecords(sql, outline, [], bundlesRead(outline))) {
    for (const row of page) {
      const {record, states} = row;
      if (!needsValue(pack, record, binding.target?.id) || !filters.some(passes => passes(row))) continue;
      const [subject, latest] = [subjectOf(record, binding, columns), states[pack.key] ?? UNTRIED];
      const {chips, counts} = isStale(pack, latest, subject) ? UNTRIED : latest;
      if (counts.pending > 0) continue;
      const untried = pack.steps.filter(
        step =>
          step.inChain &&
          (chips[step.id]?.status ?? 'cancelled') === 'cancelled' &&
          !obstacleTo(pack, step, subject, setup),
      );
      const sparedBy = workflow.constraints.filter((_, at) => sparing[at]?.(row));
      if (untried.length > 0) gaps.push({id: record.id, untried, sparedBy});
      // A row whose every fire failed is Technical's.
      const isAnswered = Object.values(chips).some(({status}) => status === 'found' || status === 'not_found');
      if (isAnswered && sparedBy.length === 0 && untried.every(step => isAvoided(workflow, step)))
        deadEnds.push(record.id);
    }
  }
  return {gaps, deadEnds};
}

/** What may be fired where, under these constraints. Nothing is spent while a free connector is left to try. */
function aimAt(gaps: readonly Gap[], pack: Pack, constraints: readonly Constraint[]): Aim {
  const open = gaps.filter(({sparedBy}) => !sparedBy.some(each => constraints.includes(each)));
  const useful = pack.steps.filter(
    step => !constraints.some(each => forbidsStep(each, step)) && open.some(({untried}) => untried.includes(step)),
  );
  const free = useful.filter(step => stepCredits(step) === 0);
  const steps = free.length > 0 ? free : useful;
  return {steps, ids: open.filter(({untried}) => untried.some(step => steps.includes(step))).map(({id}) => id)};
}

const creditsFor = ({ids, steps}: Aim): number => ids.length * steps.reduce((sum, step) => sum + stepCredits(step), 0);

export function firings(
  {sheet, workflow}: Outline,
  pack: Pack,
  gaps: readonly Gap[],
  forecast: Forecast,
): ObservedIssue[] {
  const aim = aimAt(gaps, pack, workflow.constraints);
  const ids = aim.ids.slice(0, MOST_ROWS);
  if (ids.length === 0) return [];
  return [
    {
      key: `untried ${pack.key} ${creditsFor(aim) === 0 ? 'free' : 'paid'}`,
      kind: 'action',
      forecast,
      title: `Try ${aim.steps.map(stepLabel).join(', ')} on ${counted(ids.length, 'missing row')}`,
      detail: `They had no ${pack.noun}, no suggestion, and connectors left to try.`,
      evidence: {bundleKey: bundleKeyOf(pack), recordIds: ids, fireIds: []},
      remedy: `Fire on ${counted(ids.length, 'row')}`,
      calls: [fireOn(sheet.id, pack, aim.steps, ids)],
    },
  ];
}

async function recordOf(sql: Sql, workspaceId: string, pack: Pack, steps: readonly Step[]): Promise<string> {
  const [{fires, hits}] = await sql<[{fires: number; hits: number}]>`
    select count(*)::int as fires, count(*) filter (where status = 'found')::int as hits from fires
    where workspace_id = ${workspaceId} and pack_key = ${pack.key} and step_id = any(${steps.map(({id}) => id)}::text[])
      and status in ('found', 'not_found')`;
  return fires > 0
    ? `In this workspace that found something in ${hits} of ${counted(fires, 'fire')}.`
    : 'Its yield here is unknown.';
}

async function trialOf(sql: Sql, issueId: string): Promise<string | undefined> {
  const [trial] = await sql<{found: number; total: number; spent: number}[]>`
    select found, total, spent from pulse_decisions d join batches b on b.id = d.trial_batch_id
    where d.id = ${issueId} and d.status = 'pending'`;
  return (
    trial &&
    `The test found a suggestion for ${trial.found} of ${counted(trial.total, 'row')}, for ${counted(trial.spent, 'credit')}.`
  );
}

/** Only a choice is challenged, and only once all that the constraints allow has been tried. */
export async function challenges(
  sql: Sql,
  {workflow}: Outline,
  pack: Pack,
  gaps: readonly Gap[],
  rows: number,
): Promise<ObservedIssue[]> {
  const {id: sheetId, workspaceId, constraints} = workflow;
  const hasWork = aimAt(gaps, pack, constraints).ids.length > 0;
  const found: ObservedIssue[] = [];
  for (const choice of constraints.filter(({kind}) => kind === 'choice')) {
    const key = `challenge ${choice.avoid ?? ''} ${choice.text}`;
    const others = constraints.filter(each => each !== choice);
    const aim = aimAt(gaps, pack, others);
    const tested = await trialOf(sql, issueIdOf(sheetId, key));
    const isHolding = !hasWork && aim.ids.length > 0;
    if (!isHolding && !tested) continue;
    const held =
      isHolding &&
      `It keeps ${aim.steps.map(stepLabel).join(', ')} from ${aim.ids.length} of ${counted(rows, 'row')}, which would cost ${counted(creditsFor(aim), 'credit')} at most.`;
    const few = {...aim, ids: aim.ids.slice(0, TRIAL_ROWS)};
    found.push({
      key,
      kind: 'challenge',
      title: `Is “${choice.text}” still right?`,
      detail: [held, tested ?? (await recordOf(sql, workspaceId, pack, aim.steps))].filter(Boolean).join(' '),
      evidence: {bundleKey: bundleKeyOf(pack), recordIds: isHolding ? aim.ids : [], fireIds: []},
      remedy: 'Drop the constraint',
      ask: 'It binds until you drop it.',
      calls: [{verb: 'workflow.save', args: {sheetId, constraints: others}}],
      trial: tested
        ? undefined
        : {
            words: `Test on ${counted(few.ids.length, 'row')}, for at most ${counted(creditsFor(few), 'credit')}`,
            call: fireOn(sheetId, pack, few.steps, few.ids),
          },
    });
  }
  return found;
}
