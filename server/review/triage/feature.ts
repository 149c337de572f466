import {listRuns, pruneRun} from '../../../zero-schema/review/triage/verbs.ts';
import {readPending} from '../../../zero-schema/sheets/versions/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {acceptRemainder, bestHandlers} from './accept-best.ts';
import {countPending} from './count-pending.ts';
import {triageReverters} from './reverters.ts';
import {purgeRun, runHistory} from './run-history.ts';

export const triage: Feature = {
  handlers: [
    ...bestHandlers,
    implement(readPending, countPending),
    implement(listRuns, (scope, {recordId, packKey}) => runHistory(scope, recordId, packKey)),
    implement(pruneRun, (scope, {runId}) => purgeRun(scope, runId)),
  ],
  tasks: [acceptRemainder],
  reverters: triageReverters,
};
