import {boolean, enumeration, json, number, string, table} from '@rocicorp/zero';
import type {Schedule} from '../../core/schedule.ts';
import {snakeCased} from '../../core/snake-case.ts';

const checkPlans = table('checkPlans')
  .from('check_plans')
  .columns(
    snakeCased({
      /** The sheet's id. */
      id: string(),
      workspaceId: string(),
      watchColumnIds: json<string[]>().optional(),
      schedule: json<Schedule>().optional(),
      /** The credits that each check may spend. */
      budget: number(),
      nextAt: number().optional(),
    }),
  )
  .primaryKey('id');

const checks = table('checks')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      sheetId: string(),
      /** "partial" has ended, with records that could not be checked. */
      status: enumeration<'running' | 'done' | 'partial' | 'cancelled'>(),
      startedBy: string().optional(),
      isScheduled: boolean(),
      watchColumnIds: json<string[]>(),
      budget: number(),
      spent: number(),
      /** Records. Each that has ended is in one of the last three. */
      total: number(),
      live: number(),
      withNews: number(),
      nothingNew: number(),
      unchecked: number(),
      /** Findings. */
      stories: number(),
      pageChanges: number(),
      factChanges: number(),
      /** For how many records each outside service gave no answer. */
      silent: json<Record<string, number>>(),
      reached: json<{position: number; id: string}>().optional(),
      createdAt: number(),
      finishedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const laterSamples = table('laterSamples')
  .from('later_samples')
  .columns(snakeCased({id: string(), workspaceId: string()}))
  .primaryKey('id');

export const updateTables = [checkPlans, checks, laterSamples] as const;
