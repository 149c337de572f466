import {boolean, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';

/** A write that is going on in chunks, or is waiting to. Its id is its event's. */
const longWrites = table('longWrites')
  .from('long_writes')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      turn: number(),
      label: string(),
      actorId: string().optional(),
      canStop: boolean(),
      done: number(),
      /** Null while it waits for its turn. */
      total: number().optional(),
    }),
  )
  .primaryKey('id');

export const historyTables = [longWrites] as const;
