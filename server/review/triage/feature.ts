import {getRow} from '../../../zero-schema/core/verbs/rows.ts';
import {listRuns, pruneRun, readRun} from '../../../zero-schema/review/triage/verbs.ts';
import {readPending} from '../../../zero-schema/sheets/versions/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {acceptAfterFill, queueFillRule} from './accept-after-fill.ts';
import {bestHandlers, longAcceptance} from './accept-best.ts';
import {countPending} from './count-pending.ts';
import {followWrites} from './follow-writes.ts';
import {triageReverters} from './reverters.ts';
import {purgeRun, runHistory} from './run-history.ts';
import {originals, runItems} from './run-items.ts';

export const triage: Feature = {
  handlers: [
    ...bestHandlers,
    implement(readPending, countPending),
    implement(listRuns, (scope, {recordId, packKey}) => runHistory(scope, recordId, packKey)),
    implement(readRun, async (scope, {runId}) => {
      const {raw, decided} = await runItems(scope, await getRow(scope, 'runs', runId, 'run'));
      return {raw: originals(raw), decided};
    }),
    implement(pruneRun, (scope, {runId}) => purgeRun(scope, runId)),
  ],
  longWrites: [longAcceptance],
  batchEnded: queueFillRule,
  tasks: [acceptAfterFill],
  derive: followWrites,
  reverters: triageReverters,
};
