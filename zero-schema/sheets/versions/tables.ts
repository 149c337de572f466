import {json, number, string, table} from '@rocicorp/zero';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {ColumnType} from '../records/cell.ts';

type SavedColumn = {id: string; name: string; type: ColumnType; position: number; options: JsonObject};

/** Its records stay on the server. */
const versions = table('versions')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      number: number(),
      name: string(),
      columns: json<SavedColumn[]>(),
      recordCount: number(),
      createdBy: string().optional(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const versionTables = [versions] as const;
