import {redo, undo} from '../../../zero-schema/core/history/verbs.ts';
import {zql} from '../../../zero-schema/schema.ts';
import {cellHistory, listLongWrites, stopWrite} from '../../../zero-schema/sheets/history/verbs.ts';
import {getSheet} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {readCellHistory} from './cell-history.ts';
import {longReversal, reverse, stopLongWrite} from './reverse.ts';
import {runLongWrites} from './run-long-writes.ts';

export const history: Feature = {
  tasks: [runLongWrites],
  longWrites: [longReversal],
  handlers: [
    implement(cellHistory, readCellHistory),
    implement(undo, (scope, {sheetId}) => reverse(scope, sheetId, 'undo')),
    implement(redo, (scope, {sheetId}) => reverse(scope, sheetId, 'redo')),
    implement(stopWrite, stopLongWrite),
    implement(listLongWrites, async (scope, {sheetId}) => {
      await getSheet(scope, sheetId);
      const writes = await scope.tx.run(zql.longWrites.where('sheetId', sheetId).orderBy('turn', 'asc'));
      return writes.map(({id, label, actorId, done, total}) => ({id, label, actorId, done, total}));
    }),
  ],
};
