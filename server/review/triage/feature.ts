import {fireBundle, readCategory} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {listRuns, pruneRun, refreshSummary} from '../../../zero-schema/review/triage/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {categoryState} from '../entity-pulse/category-state.ts';
import {fireRuns} from '../entity-pulse/fire-bundle.ts';
import {refineArticles} from '../entity-pulse/refine.ts';
import {summariseKept, summariseWhenDone, summariseWithModel} from '../entity-pulse/summaries.ts';
import {curationReverters} from './reverters.ts';
import {purgeRun, runHistory} from './run-history.ts';

export const curation: Feature = {
  handlers: [
    implement(fireBundle, fireRuns),
    implement(readCategory, (scope, {recordId, packKey}) => categoryState(scope, recordId, packKey)),
    implement(refreshSummary, (scope, {runId}) => summariseKept(scope, runId)),
    implement(listRuns, (scope, {recordId, packKey}) => runHistory(scope, recordId, packKey)),
    implement(pruneRun, (scope, {runId}) => purgeRun(scope, runId)),
  ],
  tasks: [summariseWithModel],
  fireHooks: {refine: refineArticles, finished: summariseWhenDone},
  reverters: curationReverters,
};
