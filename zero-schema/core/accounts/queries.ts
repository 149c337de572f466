import {defineQuery} from '@rocicorp/zero';
import {zql} from '../../schema.ts';

export const workspaceQueries = {
  current: defineQuery(({ctx}) => zql.workspaces.where('id', ctx.workspaceId).one()),
  members: defineQuery(({ctx}) => zql.members.where('workspaceId', ctx.workspaceId).orderBy('joinedAt', 'asc')),
  notices: defineQuery(({ctx}) =>
    zql.notices
      .where('workspaceId', ctx.workspaceId)
      .where('userId', ctx.userId)
      .where('dismissedAt', 'IS', null)
      .orderBy('createdAt', 'desc')
      .limit(20),
  ),
};
