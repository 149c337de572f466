import {number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';

const comments = table('comments')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      recordId: string(),
      authorId: string().optional(),
      text: string(),
      createdAt: number(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const teamTables = [comments] as const;
