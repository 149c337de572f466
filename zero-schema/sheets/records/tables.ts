import {boolean, enumeration, json, number, string, table} from '@rocicorp/zero';
import type {JsonObject} from '../../core/json.ts';
import {snakeCased} from '../../core/snake-case.ts';
import type {Via} from '../../core/verbs/actor.ts';
import type {CellSource, ColumnType} from './cell.ts';

const sheets = table('sheets')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      name: string(),
      kind: enumeration<'list' | 'sources'>(),
      status: enumeration<'importing' | 'ready'>(),
      isSample: boolean(),
      importTotal: number(),
      importDone: number(),
      nameColumnId: string().optional(),
      websiteColumnId: string().optional(),
      /** The column that each pack fills, by pack key. */
      targets: json<Record<string, string>>(),
      createdBy: string().optional(),
      createdAt: number(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const columns = table('columns')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      name: string(),
      position: number(),
      type: enumeration<ColumnType>(),
      options: json<JsonObject>(),
      width: number().optional(),
      pinned: boolean(),
      hidden: boolean(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const records = table('records')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      position: number(),
      cells: json<Readonly<Record<string, string>>>(),
      sources: json<Readonly<Record<string, CellSource>>>(),
      assigneeId: string().optional(),
      mergedInto: string().optional(),
      archivedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const events = table('events')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string().optional(),
      verb: string(),
      summary: string(),
      actorId: string().optional(),
      via: enumeration<Via>(),
      rule: string().optional(),
      createdAt: number(),
    }),
  )
  .primaryKey('id');

export const sheetTables = [sheets, columns, records, events] as const;
