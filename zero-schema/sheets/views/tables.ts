import {boolean, json, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import type {ViewDefinition} from './view.ts';

const views = table('views')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      ownerId: string().optional(),
      name: string(),
      shared: boolean(),
      definition: json<ViewDefinition>(),
    }),
  )
  .primaryKey('id');

export const viewTables = [views] as const;
