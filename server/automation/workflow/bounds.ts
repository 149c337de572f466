import {compileSpared, forbidsStep} from '../../../zero-schema/automation/workflow/constraints.ts';
import type {Workflow} from '../../../zero-schema/automation/workflow/rows.ts';
import type {Constraint} from '../../../zero-schema/automation/workflow/workflow.ts';
import type {Filter} from '../../../zero-schema/sheets/filters/filter.ts';
import type {Pack, Step} from '../../../zero-schema/sheets/targets/pack.ts';
import type {ServerScope} from '../../core/verbs/handler.ts';
import {scanRecords} from '../../sheets/filters/scan-records.ts';
import {bundlesRead, openRowsAmong, outlineOf} from './look.ts';

/** The arguments by which a call says what it touches. */
export type Aim = Partial<
  Record<'sheetId' | 'batchId' | 'recordId' | 'columnId' | 'bundleKey' | 'packKey' | 'stepId', string>
> & {stepIds?: string[]; cap?: number; filter?: Filter; pack?: Pack};

async function touchesSpared(scope: ServerScope, workflow: Workflow, {recordId, filter}: Aim): Promise<boolean> {
  const outline = await outlineOf(scope, workflow);
  if (recordId) return (await openRowsAmong(scope.sql, outline, [recordId]).next()).done === true;
  if (!filter) return false;
  const isSpared = compileSpared(workflow.constraints, outline);
  for await (const page of scanRecords(scope.sql, outline, filter, bundlesRead(outline)))
    if (page.some(isSpared)) return true;
  return false;
}

/** The constraint that a call would break. `steps` are those that it would fire. */
export async function brokenBy(
  scope: ServerScope,
  workflow: Workflow,
  aim: Aim,
  steps: readonly Step[],
): Promise<Constraint | undefined> {
  for (const constraint of workflow.constraints) {
    const isBroken =
      steps.some(step => forbidsStep(constraint, step)) ||
      (constraint.columnId && constraint.columnId === aim.columnId) ||
      (constraint.rows?.length && (await touchesSpared(scope, {...workflow, constraints: [constraint]}, aim)));
    if (isBroken) return constraint;
  }
  return undefined;
}
