import {type Reversal, redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {cellHistory} from '../../../zero-schema/sheets/history/verbs.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {dropUndoStep, takeUndoStep} from '../../core/history/undo-stack.ts';
import {implement, type ServerScope} from '../../core/verbs/handler.ts';
import {readCellHistory} from './cell-history.ts';
import {revertEvent} from './revert-event.ts';

async function reverse(scope: ServerScope, sheetId: string, direction: 'undo' | 'redo'): Promise<Reversal> {
  const sheet = await getSheet(scope, sheetId);
  scope.journal.sheetId = sheet.id;
  const step = await takeUndoStep(scope, sheetId, direction);
  if (!step) throw new Refusal('conflict', `You have nothing to ${direction} on this sheet.`);
  const reverted = await revertEvent(scope, step.appliedBy);
  if (sheet.archivedAt !== null && (await getSheet(scope, sheetId)).archivedAt !== null) {
    throw new Refusal('locked', 'This sheet is archived. Restore it to change it.');
  }
  if (reverted.reversed === 0) await dropUndoStep(scope, step);
  const done = reverted.reversed === 0 ? `could not ${direction}` : direction === 'undo' ? 'undid' : 'redid';
  scope.journal.summary = `${done}: ${step.summary}`;
  return {summary: step.summary, ...reverted};
}

export const history: Feature = {
  handlers: [
    implement(cellHistory, readCellHistory),
    implement(undo, (scope, {sheetId}) => reverse(scope, sheetId, 'undo')),
    implement(redo, (scope, {sheetId}) => reverse(scope, sheetId, 'redo')),
  ],
};
