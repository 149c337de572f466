import {listRuns, pruneRun, refreshSummary} from '../../zero-schema/curation/verbs.ts';
import {fireBundle, readCategory} from '../../zero-schema/pulse/verbs.ts';
import type {Feature} from '../feature.ts';
import {categoryState} from '../pulse/category-state.ts';
import {fireRuns} from '../pulse/fire-bundle.ts';
import {refineArticles} from '../pulse/refine.ts';
import {summariseKept, summariseWhenDone, summariseWithModel} from '../pulse/summaries.ts';
import {implement} from '../verbs/handler.ts';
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
