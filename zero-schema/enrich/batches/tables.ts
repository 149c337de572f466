import {boolean, enumeration, json, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../../core/snake-case.ts';
import type {Via} from '../../core/verbs/actor.ts';
import type {BatchStatus, Pause, StepOrder} from './progress.ts';

const batches = table('batches')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      bundleKey: string(),
      /** Set for a single fire, whose id the batch shares. */
      recordId: string().optional(),
      status: enumeration<BatchStatus>(),
      startedBy: string().optional(),
      via: enumeration<Via>(),
      orders: json<StepOrder[]>(),
      params: json<Record<string, string>>(),
      cap: number(),
      spent: number(),
      total: number(),
      live: number(),
      found: number(),
      nothing: number(),
      errors: number(),
      /** Rows on which nothing could be fired when their turn came. */
      skipped: number(),
      /** Rows that a cap kept from a paid step. They are also in one of the counts above. */
      capped: number(),
      /** Rows that a service which was down might yet fill, and its step. */
      waiting: number(),
      waitingFor: string().optional(),
      /** True until the first rows have shown that the rest are worth firing. */
      probing: boolean(),
      /** On a few varied rows, to show whether the rest are worth it. */
      isTrial: boolean(),
      pause: json<Pause>().optional(),
      estimatedMs: number(),
      resumedAt: number(),
      endedAtResume: number(),
      createdAt: number(),
      finishedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const batchTables = [batches] as const;
