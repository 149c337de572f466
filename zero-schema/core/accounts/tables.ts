import {enumeration, number, string, table} from '@rocicorp/zero';
import {snakeCased} from '../snake-case.ts';
import type {Role} from './roles.ts';

const workspaces = table('workspaces')
  .columns(snakeCased({id: string(), name: string(), createdAt: number(), schedulesHeldAt: number().optional()}))
  .primaryKey('id');

const members = table('members')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      name: string(),
      email: string(),
      role: enumeration<Role>(),
      joinedAt: number(),
      removedAt: number().optional(),
    }),
  )
  .primaryKey('id');

const notices = table('notices')
  .columns(
    snakeCased({
      id: string(),
      workspaceId: string(),
      userId: string(),
      text: string(),
      link: string().optional(),
      createdAt: number(),
      dismissedAt: number().optional(),
    }),
  )
  .primaryKey('id');

export const workspaceTables = [workspaces, members, notices] as const;
