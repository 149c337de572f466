import {compileSpared} from '../../../zero-schema/automation/workflow/constraints.ts';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {findRow} from '../../../zero-schema/core/verbs/rows.ts';
import type {Reader} from '../../../zero-schema/core/verbs/scope.ts';
import type {FilterContext, FilterRow} from '../../../zero-schema/sheets/filters/evaluate.ts';
import {bundleKeysIn, type Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import {bindPack} from '../../../zero-schema/sheets/targets/binding.ts';
import {bundleKeyOf, type Pack} from '../../../zero-schema/sheets/targets/pack.ts';
import type {Setup} from '../../../zero-schema/sheets/targets/setup.ts';
import type {Sql} from '../../core/database/sql.ts';
import type {Work} from '../../core/database/transaction.ts';
import {getSetup} from '../../enrich/connectors/accounts.ts';
import {getFilterContext, scanRecords} from '../../sheets/filters/scan-records.ts';
import {readRows} from '../../sheets/window/read-rows.ts';

/** A workflow and its sheet's shape, without the rows. `planned` are the packs of the steps that are switched on. */
export type Outline = FilterContext & {workflow: Workflow; setup: Setup; planned: Pack[]};

const PAGE_ROWS = 1000;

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

/** The bundles whose states the plan and the constraints read. */
export const bundlesRead = ({workflow: {steps, constraints}}: Outline): string[] => [
  ...new Set([
    ...steps.flatMap(({bundleKey, filter}) => [bundleKey, ...bundleKeysIn(filter)]),
    ...constraints.flatMap(({rows = []}) => bundleKeysIn(rows)),
  ]),
];

/** The rows that pass a filter and that no constraint leaves alone, a page at a time. */
export async function* openRows(sql: Sql, outline: Outline, filter: Filter): AsyncGenerator<FilterRow[]> {
  const isSpared = compileSpared(outline.workflow.constraints, outline);
  for await (const page of scanRecords(sql, outline, filter, bundlesRead(outline)))
    yield page.filter(row => !isSpared(row));
}

/** Like `openRows`, for a few rows that a query has picked out. The rest of the sheet is not read. */
export async function* openRowsAmong(sql: Sql, outline: Outline, ids: readonly string[]): AsyncGenerator<FilterRow> {
  const isSpared = compileSpared(outline.workflow.constraints, outline);
  for (let start = 0; start < ids.length; start += PAGE_ROWS) {
    const page = await readRows(sql, outline.sheet.id, ids.slice(start, start + PAGE_ROWS));
    yield* page.filter(row => !isSpared(row));
  }
}

export const targetOf = ({sheet, columns}: FilterContext, pack: Pack): string | undefined =>
  bindPack(pack, sheet, columns).target?.id;

export const packsFilling = (context: FilterContext, columnId: string): Pack[] =>
  context.packs.filter(pack => targetOf(context, pack) === columnId);
