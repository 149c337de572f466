import {string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';

const briefs = table('briefs')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      /** Null for the bundle's own brief, which serves every sheet that has none. */
      sheetId: string().optional(),
      bundleKey: string(),
      /** Null passes the question on to the next level. Empty means that there is no brief. */
      text: string().optional(),
    }),
  )
  .primaryKey('id');

export const entityPulseTables = [briefs] as const;
