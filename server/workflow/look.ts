import type {FilterContext, FilterRow} from '../../zero-schema/filters/evaluate.ts';
import type {Setup} from '../../zero-schema/fires/readiness.ts';
import {bindPack} from '../../zero-schema/packs/binding.ts';
import {bundleKeyOf, type Pack, type Step} from '../../zero-schema/packs/pack.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import {findRow} from '../../zero-schema/verbs/rows.ts';
import type {Reader} from '../../zero-schema/verbs/scope.ts';
import type {Workflow} from '../../zero-schema/workflow/workflow.ts';
import {getSetup} from '../connectors/accounts.ts';
import type {Work} from '../database/transaction.ts';
import {getFilterContext, matchingRows} from '../filters/scan-records.ts';

/** A workflow and its sheet's shape. `planned` are the packs of the steps that are switched on. */
export type Outline = FilterContext & {workflow: Workflow; setup: Setup; planned: Pack[]};
export type Look = Outline & {rows: FilterRow[]};

export async function getWorkflow(reader: Reader, sheetId: string): Promise<Workflow> {
  const workflow = await findRow(reader, 'workflows', sheetId);
  if (!workflow) throw new Refusal('not-found', 'This sheet has no workflow yet. Open Workflow to set its goal.');
  return workflow;
}

export async function outlineOf(work: Work, workflow: Workflow): Promise<Outline> {
  const context = await getFilterContext({tx: work.tx, actor: workflow}, workflow.id);
  const keys = new Set(workflow.steps.filter(step => step.enabled).map(step => step.bundleKey));
  const planned = context.packs.filter(pack => keys.has(bundleKeyOf(pack)));
  return {...context, workflow, planned, setup: await getSetup(work, context.sheet)};
}

export async function lookAt(work: Work, workflow: Workflow): Promise<Look> {
  const outline = await outlineOf(work, workflow);
  const aimedAt = workflow.goals.flatMap(({columnId}) => packsFilling(outline, columnId));
  const bundleKeys = [...new Set([...outline.planned, ...aimedAt].map(bundleKeyOf))];
  return {...outline, rows: await matchingRows(work.sql, outline, [], bundleKeys)};
}

export const targetOf = ({sheet, columns}: FilterContext, pack: Pack): string | undefined =>
  bindPack(pack, sheet, columns).target?.id;

export const packsFilling = (context: FilterContext, columnId: string): Pack[] =>
  context.packs.filter(pack => targetOf(context, pack) === columnId);

export const isAvoided = ({constraints}: Workflow, step: Step): boolean =>
  constraints.some(({avoid}) => avoid === step.connector);

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
