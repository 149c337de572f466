import {defineQuery} from '@rocicorp/zero';
import {zql} from '../../schema.ts';

export const connectorQueries = {
  tests: defineQuery(({ctx}) =>
    zql.connectorTests.where('workspaceId', ctx.workspaceId).orderBy('createdAt', 'desc').limit(50),
  ),
};
