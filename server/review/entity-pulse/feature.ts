import {fireBundle, readCategory} from '../../../zero-schema/review/entity-pulse/verbs.ts';
import {refreshSummary} from '../../../zero-schema/review/triage/verbs.ts';
import type {Feature} from '../../core/feature.ts';
import {implement} from '../../core/verbs/handler.ts';
import {categoryState} from './category-state.ts';
import {fireRuns} from './fire-bundle.ts';
import {refineArticles} from './refine.ts';
import {summariseKept, summariseWhenDone, summariseWithModel} from './summaries.ts';

export const entityPulse: Feature = {
  handlers: [
    implement(fireBundle, fireRuns),
    implement(readCategory, (scope, {recordId, packKey}) => categoryState(scope, recordId, packKey)),
    implement(refreshSummary, (scope, {runId}) => summariseKept(scope, runId)),
  ],
  tasks: [summariseWithModel],
  fireHooks: {refine: refineArticles, finished: summariseWhenDone},
};
