import type {Sheet} from '../../schema.ts';
import type {CheckPlan} from './update.ts';

/** Until somebody chooses, a check is free and starts by hand. */
export const defaultPlan = ({id, workspaceId}: Sheet): CheckPlan => ({
  id,
  workspaceId,
  watchColumnIds: null,
  schedule: null,
  budget: 0,
  nextAt: null,
});

/** Until somebody chooses, the pages that say how to apply are watched. */
export const watchedColumnIds = ({targets}: Sheet, plan: CheckPlan): readonly string[] =>
  plan.watchColumnIds ?? [targets['apply-page'] ?? []].flat();
