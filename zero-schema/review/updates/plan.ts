import type {Sheet} from '../../schema.ts';
import type {CheckPlan} from './update.ts';

/** Until somebody chooses, a check is free, starts by hand and watches the pages that say how to apply. */
export const defaultPlan = ({id, workspaceId, targets}: Sheet): CheckPlan => ({
  id,
  workspaceId,
  watchColumnIds: targets['apply-page'] ? [targets['apply-page']] : [],
  schedule: null,
  budget: 0,
  nextAt: null,
});
