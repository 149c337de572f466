import {PRESENCE_PATH} from '../../../zero-schema/sheets/team/presence.ts';
import type {Feature} from '../../core/feature.ts';
import {assignChunk, assignHandler} from './assign.ts';
import {openPresence} from './presence.ts';

export const team: Feature = {
  handlers: [assignHandler],
  tasks: [assignChunk],
  socket: {prefix: PRESENCE_PATH, open: openPresence},
};
