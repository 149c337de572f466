import {invite} from '../../zero-schema/workspaces/verbs.ts';
import type {Feature} from '../feature.ts';
import {implement} from '../verbs/handler.ts';
import {accountRoutes} from './routes.ts';
import {createInvitation} from './workspaces.ts';

export const accounts: Feature = {
  openRoutes: accountRoutes,
  handlers: [
    implement(invite, ({sql, services, actor, journal}, {role}) => {
      journal.summary = `made an invitation for a new ${role}`;
      return createInvitation(sql, services.settings, {workspaceId: actor.workspaceId, role, createdBy: actor.userId});
    }),
  ],
};
