import {type Reversal, redo, undo} from '../../zero-schema/history/verbs.ts';
import {getSheet} from '../../zero-schema/sheets/lookups.ts';
import {Refusal} from '../../zero-schema/verbs/refusal.ts';
import type {Feature} from '../feature.ts';
import {implement, type ServerScope} from '../verbs/handler.ts';
import {revertEvent} from './revert-event.ts';
import {takeUndoStep} from './undo-stack.ts';

async function reverse(scope: ServerScope, sheetId: string, direction: 'undo' | 'redo'): Promise<Reversal> {
  scope.journal.sheetId = (await getSheet(scope, sheetId)).id;
  const step = await takeUndoStep(scope, sheetId, direction);
  if (!step) throw new Refusal('conflict', `You have nothing to ${direction} on this sheet.`);
  scope.journal.summary = `${direction === 'undo' ? 'undid' : 'redid'}: ${step.summary}`;
  return {summary: step.summary, ...(await revertEvent(scope, step.appliedBy))};
}

export const history: Feature = {
  handlers: [
    implement(undo, (scope, {sheetId}) => reverse(scope, sheetId, 'undo')),
    implement(redo, (scope, {sheetId}) => reverse(scope, sheetId, 'redo')),
  ],
};
