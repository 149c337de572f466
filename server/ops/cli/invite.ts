import type {Role} from '../../../zero-schema/core/accounts/roles.ts';
import {createInvitation, createWorkspace, firstWorkspace} from '../../core/accounts/workspaces.ts';
import {withServices} from './with-services.ts';

export function invite({role, newWorkspace}: {role: Role; newWorkspace?: string}): Promise<void> {
  return withServices({jobs: false}, async ({sql, settings}) => {
    const seat = newWorkspace
      ? {workspaceId: await createWorkspace(sql, newWorkspace), role: 'owner' as const}
      : {workspaceId: await firstWorkspace(sql), role};
    console.log((await createInvitation(sql, settings, {...seat, createdBy: null})).link);
  });
}
