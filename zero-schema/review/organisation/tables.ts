import {number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';

/** What people have written about an organisation. Its id is its record's. */
const organisationSummaries = table('organisationSummaries')
  .from('organisation_summaries')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      text: string(),
      writtenBy: string().optional(),
      writtenAt: number(),
    }),
  )
  .primaryKey('id');

export const organisationTables = [organisationSummaries] as const;
