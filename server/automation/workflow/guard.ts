import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {
  LEVEL_NAMES,
  LEVELS,
  type Level,
  STAGE_NAMES,
  type Stage,
} from '../../../zero-schema/automation/workflow/workflow.ts';
import type {Actor} from '../../../zero-schema/core/verbs/actor.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import type {Effect, Verb} from '../../../zero-schema/core/verbs/verb.ts';
import {counted} from '../../../zero-schema/core/words.ts';
import {stepCredits} from '../../../zero-schema/enrich/fires/chain.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {getPacks} from '../../../zero-schema/sheets/targets/lookups.ts';
import {bundleKeyOf, type Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {type Aim, brokenBy} from './bounds.ts';

/** The guard's refusal. The caller turns it into a decision. */
export class NeedsDecision extends Refusal {
  constructor(why: string) {
    super('forbidden', why);
  }
}

/** A call that a constraint rules out is not even put to a person. */
export class OutOfBounds extends NeedsDecision {}

const ruleOf = (stage: Stage): string => `Workflow Pulse, ${STAGE_NAMES[stage]}`;

export const actorFor = (workspaceId: string, stage: Stage): Actor => ({
  userId: null,
  workspaceId,
  role: 'editor',
  via: 'workflow',
  rule: ruleOf(stage),
});

const LEAST_LEVEL: Record<Effect, Level> = {read: 'ask', run: 'run', edit: 'run', change: 'edit', outward: 'full'};

/** Listed one by one, so that a verb added later asks first. Triage, deleting, goals and constraints are not here. */
export const UNATTENDED: ReadonlySet<string> = new Set([
  'batch.start',
  'fire.start',
  'cell.set',
  'version.promote',
  'pack.save',
  'brief.set',
  'export_profile.save',
  'workflow.adjust_step',
  'workflow.post',
]);

export async function sheetAimedAt(reader: Reader, {sheetId, recordId}: Aim): Promise<string | undefined> {
  return recordId ? (await findRow(reader, 'records', recordId))?.sheetId : sheetId;
}

/** A batch that may still spend counts at its cap. */
export async function budgetLeft(sql: Sql, {id, workspaceId, settings}: Workflow): Promise<number> {
  const month = () => sql`date_trunc('month', now(), 'UTC')`;
  const [{used}] = await sql<[{used: number}]>`
    select (
      select coalesce(sum(case when status in ('running', 'paused') then cap else spent end), 0)
      from batches where via = 'workflow' and sheet_id = ${id} and created_at >= ${month()}
    ) + (
      select coalesce(sum(credits), 0) from ledger
      where workspace_id = ${workspaceId} and sheet_id = ${id} and purpose = 'review' and at >= ${month()}
    ) as used`;
  return Math.max(0, settings.budget - used);
}

async function stepsFired(reader: Reader, aim: Aim): Promise<Step[]> {
  const named = aim.stepId ? [aim.stepId] : aim.stepIds;
  return (await getPacks(reader))
    .filter(pack => pack.key === aim.packKey || bundleKeyOf(pack) === aim.bundleKey)
    .flatMap(pack => pack.steps.filter(step => named?.includes(step.id) ?? step.inChain));
}

async function whyNotSpend(
  scope: ServerScope,
  workflow: Workflow,
  aim: Aim,
  steps: Step[],
): Promise<string | undefined> {
  if (aim.cap === undefined)
    return steps.some(step => stepCredits(step) > 0) ? 'A single paid fire is outside the budget.' : undefined;
  const left = await budgetLeft(scope.sql, workflow);
  return aim.cap > left ? `It can cost ${counted(aim.cap, 'credit')}, and the budget has ${left} left.` : undefined;
}

async function whyAsk(scope: ServerScope, verb: Verb, aim: Aim): Promise<string | undefined> {
  if (verb.name === 'batch.cancel' && (await findRow(scope, 'batches', aim.batchId ?? ''))?.via === 'workflow')
    return undefined;
  if (!UNATTENDED.has(verb.name)) return 'Only a person does this, at any level of autonomy.';
  const workflow = await findRow(scope, 'workflows', (await sheetAimedAt(scope, aim)) ?? '');
  if (!workflow) return 'This reaches beyond the workflow’s sheet.';
  const steps = verb.effect === 'run' ? await stepsFired(scope, aim) : [];
  const broken = await brokenBy(scope, workflow, aim, steps);
  if (broken) throw new OutOfBounds(`The constraint “${broken.text}” rules it out.`);
  if (aim.pack) {
    const others = await scope.tx.run(
      zql.sheets
        .where('workspaceId', workflow.workspaceId)
        .where('id', '!=', workflow.id)
        .where('archivedAt', 'IS', null),
    );
    if (others.some(({targets}) => aim.pack && targets[aim.pack.key])) return 'Other sheets use this pack too.';
  }
  const isIn = (stage: Stage): boolean => scope.actor.rule === ruleOf(stage);
  if (verb.name === 'cell.set') {
    await scope.lock('records', [aim.recordId ?? '']);
    const source = (await findRow(scope, 'records', aim.recordId ?? ''))?.sources[aim.columnId ?? ''];
    if (source && source.kind !== 'repaired')
      return `A person ${source.kind === 'no-data' ? 'marked' : source.kind} this value.`;
  }
  const {autonomy} = workflow.settings;
  // The plan's own steps, and where the Finalizer sends its work, were approved by a person.
  if (!isIn('steps') && !isIn('finalizer') && LEVELS.indexOf(autonomy) < LEVELS.indexOf(LEAST_LEVEL[verb.effect]))
    return `Autonomy is at “${LEVEL_NAMES[autonomy]}”, and this needs “${LEVEL_NAMES[LEAST_LEVEL[verb.effect]]}”.`;
  if (isIn('goal')) {
    const pass = await scope.tx.run(zql.pulsePasses.where('sheetId', workflow.id).where('status', 'running').one());
    if (pass?.worklist.drift?.due) return 'Plan Drift is due, so Goal Work may not run steps or edit.';
  }
  return verb.effect === 'run' ? whyNotSpend(scope, workflow, aim, steps) : undefined;
}

export async function guardAutonomy(scope: ServerScope, verb: Verb, args: unknown): Promise<void> {
  const {via, userId} = scope.actor;
  if (via !== 'workflow' || userId !== null || verb.effect === 'read') return;
  const why = await whyAsk(scope, verb, args as Aim);
  if (why) throw new NeedsDecision(why);
}
