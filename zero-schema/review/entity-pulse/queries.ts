import {defineQuery} from '@rocicorp/zero';
import {zql} from '../../schema.ts';

export const pulseQueries = {
  briefs: defineQuery(({ctx}) => zql.briefs.where('workspaceId', ctx.workspaceId)),
};
