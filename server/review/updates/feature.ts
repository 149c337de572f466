import {Refusal} from '../../../zero-schema/core/verbs/refusal.ts';
import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {getFinding} from '../../../zero-schema/review/triage/open.ts';
import {
  cancelCheck,
  countNew,
  listClosing,
  listUnchecked,
  planChecks,
  readBoard,
  readCheck,
  readUpdates,
  setMonthLater,
  startCheck,
} from '../../../zero-schema/review/updates/verbs.ts';
import {getRecord} from '../../../zero-schema/sheets/records/lookups.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {moveSampleWeb} from '../../enrich/sample/month-later.ts';
import {getFilterContext} from '../../sheets/filters/scan-records.ts';
import {countUndecided, drawBoard} from './board.ts';
import {listUpdates} from './list-updates.ts';
import {checkNow, savePlan, startDueChecks} from './plan.ts';
import {checkRecord} from './run-check.ts';
import {closingSoon, uncheckedRecords} from './side-lists.ts';

export const updates: Feature = {
  tasks: [checkRecord],
  startDue: startDueChecks,
  handlers: [
    implement(startCheck, checkNow),
    implement(readBoard, drawBoard),
    implement(countNew, (scope, {sheetId}) => countUndecided(scope, sheetId)),
    implement(listUnchecked, uncheckedRecords),
    implement(listClosing, closingSoon),
    implement(readCheck, (scope, {checkId}) => getRow(scope, 'checks', checkId, 'check')),
    implement(setMonthLater, (scope, {sheetId, later}) => moveSampleWeb(scope, sheetId, later)),

    implement(planChecks, async (scope, change) => {
      await savePlan(scope, change);
      scope.journal.summary = 'changed how the sheet is checked for what is new';
    }),

    implement(cancelCheck, async (scope, {checkId}) => {
      await scope.lock('checks', [checkId]);
      const {status, sheetId} = await getRow(scope, 'checks', checkId, 'check');
      if (status !== 'running') throw new Refusal('conflict', 'This check has already ended.');
      await scope.tx.mutate.checks.update({id: checkId, status: 'cancelled', live: 0, finishedAt: scope.now});
      Object.assign(scope.journal, {sheetId, summary: 'cancelled a check for what is new'});
    }),

    implement(readUpdates, async (scope, {sheetId, recordId, itemIds: ids, cursor, limit, ...query}) => {
      const context = await getFilterContext(scope, sheetId);
      const recordIds = recordId ? [(await getRecord(scope, recordId)).id] : undefined;
      for (const id of [...(ids ?? []), ...(cursor ? [cursor] : [])]) await getFinding(scope, id);
      const found = await listUpdates(scope.sql, context, {...query, ids, recordIds, after: cursor, limit: limit + 1});
      const rows = found.slice(0, limit);
      return {rows, next: found.length > limit ? (rows.at(-1)?.id ?? null) : null};
    }),
  ],
};
