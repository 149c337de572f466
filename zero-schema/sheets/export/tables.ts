import {json, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import type {ExportDefinition} from './request.ts';

/** Saved exports. The history of changes names the table, so it keeps its first name. */
const exportProfiles = table('exportProfiles')
  .from('export_profiles')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      name: string(),
      definition: json<ExportDefinition>(),
      lastExportedAt: number().optional(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const exportTables = [exportProfiles] as const;
