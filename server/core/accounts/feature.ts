import type {Feature} from '../feature.ts';
import {invitationHandlers} from './invitations.ts';
import {memberHandlers} from './members.ts';
import {accountRoutes} from './routes.ts';

export const accounts: Feature = {openRoutes: accountRoutes, handlers: [...invitationHandlers, ...memberHandlers]};
