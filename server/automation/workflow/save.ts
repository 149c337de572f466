import type * as v from 'valibot';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import type {deferReviewer, saveWorkflow} from '../../../zero-schema/automation/workflow/verbs.ts';
import {DAY, DEFAULT_SETTINGS, STAGE_NAMES} from '../../../zero-schema/automation/workflow/workflow.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow, getRow, patchRow} from '../../../zero-schema/core/verbs/rows.ts';
import {attachPack} from '../../../zero-schema/enrich/packs/attach.ts';
import {getColumn, getColumns, getSheet, openSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import {columnNamed} from '../../../zero-schema/sheets/targets/binding.ts';
import {getBundle} from '../../../zero-schema/sheets/targets/lookups.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {getSetup} from '../../enrich/connectors/accounts.ts';
import {hasWebhook} from '../../review/digests/webhook.ts';
import {baselineOf} from './drift.ts';
import {getWorkflow, outlineOf} from './look.ts';
import {storeReadings} from './measure.ts';
import {rescheduled} from './schedule.ts';

export async function openWorkflow(scope: ServerScope, sheetId: string): Promise<Workflow> {
  await openSheet(scope, sheetId);
  await scope.lock('workflows', [sheetId]);
  return getWorkflow(scope, sheetId);
}

export async function save(
  scope: ServerScope,
  {sheetId, goals, constraints, steps, settings}: v.InferOutput<typeof saveWorkflow.args>,
): Promise<void> {
  const {tx, now, actor} = scope;
  const sheet = await openSheet(scope, sheetId);
  await scope.lock('sheets', [sheetId]);
  if (!(await findRow(scope, 'workflows', sheetId))) {
    await tx.mutate.workflows.insert({
      id: sheetId,
      workspaceId: actor.workspaceId,
      goals: [],
      constraints: [],
      steps: [],
      settings: DEFAULT_SETTINGS,
      baseline: {columns: [], ready: []},
      deferrals: {},
      hasWebhook: await hasWebhook(scope.sql, sheetId),
      pulseAt: now + DAY,
      pulseReason: 'It is the first pass.',
    });
  }
  const workflow = await openWorkflow(scope, sheetId);
  for (const {columnId} of goals ?? [])
    if (!workflow.goals.some(goal => goal.columnId === columnId)) await getColumn(scope, sheetId, columnId);
  for (const {columnId} of constraints ?? [])
    if (columnId && !workflow.constraints.some(old => old.columnId === columnId))
      await getColumn(scope, sheetId, columnId);
  for (const {bundleKey} of steps?.filter(step => !workflow.steps.some(old => old.bundleKey === step.bundleKey)) ??
    []) {
    for (const pack of (await getBundle(scope, bundleKey)).packs) await attachPack(scope, sheetId, pack);
  }
  const change = {goals, constraints, steps, settings: settings && {...workflow.settings, ...settings}};
  await patchRow(scope, 'workflows', workflow, JSON.parse(JSON.stringify(change)));
  const derived: {-readonly [Field in keyof Workflow]?: Workflow[Field]} = {};
  if (steps)
    derived.baseline = baselineOf({columns: await getColumns(scope, sheetId), setup: await getSetup(scope, sheet)});
  if (settings) Object.assign(derived, rescheduled(workflow.settings, settings, now));
  if (Object.keys(derived).length > 0) await tx.mutate.workflows.update({...derived, id: sheetId});
  if (goals) await storeReadings(scope, await outlineOf(scope, await getWorkflow(scope, sheetId)), scope.eventId, now);
  scope.journal.summary = 'changed the workflow';
}

export async function defer(
  scope: ServerScope,
  {sheetId, reviewer, until: day, reason}: v.InferOutput<typeof deferReviewer.args>,
): Promise<void> {
  const workflow = await openWorkflow(scope, sheetId);
  const {[reviewer]: _, ...others} = workflow.deferrals;
  const until = Date.parse(day ?? '');
  if (day && !(until > scope.now)) throw new Refusal('invalid', 'A deferral needs a day in the future.');
  if (day && !reason)
    throw new Refusal('invalid', 'A deferral needs a reason, such as the evidence that it waits for.');
  await patchRow(scope, 'workflows', workflow, {deferrals: day ? {...others, [reviewer]: {until, reason}} : others});
  scope.journal.summary = day
    ? `deferred ${STAGE_NAMES[reviewer]} until ${day}`
    : `ended the deferral of ${STAGE_NAMES[reviewer]}`;
}

/** Budget, autonomy and schedules stay behind: each sheet's are approved on that sheet. */
export async function copy(scope: ServerScope, sheetId: string, fromId: string): Promise<void> {
  const from = await getSheet(scope, fromId);
  await openSheet(scope, sheetId);
  const {goals, constraints, steps} = await getWorkflow(scope, fromId);
  for (const {bundleKey} of steps)
    for (const pack of (await getBundle(scope, bundleKey)).packs) await attachPack(scope, sheetId, pack);
  const [sheet, columns] = [await getSheet(scope, sheetId), await getColumns(scope, sheetId)];
  const sameRole = new Map([
    ...Object.entries(from.targets).map(([packKey, id]) => [id, sheet.targets[packKey]] as const),
    [from.nameColumnId, sheet.nameColumnId],
    [from.websiteColumnId, sheet.websiteColumnId],
  ]);
  async function matched<Holder extends object>(holder: Holder): Promise<Holder> {
    if ('kind' in holder && holder.kind === 'records')
      throw new Refusal('conflict', 'The workflow names particular rows, which another sheet does not have.');
    if (!('columnId' in holder)) return holder;
    const {id, name} = await getRow(scope, 'columns', `${holder.columnId}`, 'column');
    const column = columns.find(each => each.id === sameRole.get(id)) ?? columnNamed(columns, name);
    if (!column) throw new Refusal('conflict', `The workflow reads “${name}”, and ${sheet.name} has no such column.`);
    return {...holder, columnId: column.id};
  }
  const allMatched = <Holder extends object>(holders: readonly Holder[]): Promise<Holder[]> =>
    Promise.all(holders.map(matched));
  await save(scope, {
    sheetId,
    goals: await allMatched(goals),
    constraints: await Promise.all(
      constraints.map(async each => matched({...each, rows: each.rows && (await allMatched(each.rows))})),
    ),
    steps: await Promise.all(steps.map(async step => ({...step, filter: await allMatched(step.filter)}))),
  });
  scope.journal.summary = `copied the workflow of ${from.name}`;
}
