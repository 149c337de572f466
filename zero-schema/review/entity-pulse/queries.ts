import {defineQuery} from '@rocicorp/zero';
import {zql} from '../../schema.ts';

export const entityPulseQueries = {
  briefs: defineQuery(({ctx}) => zql.briefs.where('workspaceId', ctx.workspaceId)),
};
